description: Maven and Gradle builds, and Java sources
when: '"java" in facts.stacks'

rules:
  - id: java/pom
    description: pom.xml parses, and has coordinates of its own or a parent's
    files: &poms "**/pom.xml"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "**/src/{test,it,main/resources}"
    each: $.project
    assert: value.artifactId and (value.parent is defined or value.groupId and value.version)
    message: the project lacks one of groupId, artifactId and version
    help: add it, or name a parent
    examples:
      - {files: {pom.xml: &pom "<project><groupId>a</groupId><artifactId>b</artifactId><version>1</version></project>"}, expect: pass}
      - {files: {pom.xml: "<project><artifactId>b</artifactId></project>"}, expect: fail}

  - id: java/modules
    description: The modules that a pom.xml lists exist
    severity: warning
    files: *poms
    exclude: *not_shipped
    lenient: true
    each: $.project.modules..*
    where: value is string and "$" not in value
    assert: exists(value | resolve(file.dir) or ".")
    message: the module {{ value }} does not exist
    help: correct the path, or remove the module
    examples:
      - {files: {pom.xml: &modules "<project><modules><module>api</module></modules></project>", api/pom.xml: *pom}, expect: pass}
      - {files: {pom.xml: *modules}, expect: fail}

  - id: java/floating-versions
    description: Dependencies have a fixed version
    severity: warning
    files: &builds "**/{pom.xml,build.gradle,build.gradle.kts}"
    exclude: *not_shipped
    forbids: '<version>(?:LATEST|RELEASE)</version>|["''][a-z0-9.-]+:[A-Za-z0-9.-]+:(?:[0-9.]*\+|latest\.[a-z]+)["'']'
    where: line is not matching("^\s*(//|<!--)")
    message: this version changes whenever a new one is released
    help: write the version in use
    examples:
      - {files: {build.gradle: "implementation 'a.b:c:1.2'"}, expect: pass}
      - {files: {build.gradle: "implementation 'a.b:c:1.+'"}, expect: fail}

  - id: java/secure-repositories
    description: Dependencies are fetched over an encrypted connection
    severity: warning
    files: *builds
    exclude: *not_shipped
    forbids: '<(?:repository|pluginRepository)>(?:[ \t\r\n]*<(?:id|name)>[^<]*</[a-z]+>)*[ \t\r\n]*<url>http://[a-z]+|allowInsecureProtocol *= *true'
    where: match is not endingwith("localhost") and line is not matching("^\s*(//|<!--)")
    message: anyone on the network can replace what this repository serves
    help: use an https:// address
    examples:
      - {files: {pom.xml: "<url>http://example.com</url>"}, expect: pass}
      - {files: {pom.xml: "<repository>\n<id>a</id>\n<url>http://example.com</url>"}, expect: fail}

  - id: java/wrapper-executable
    description: The Gradle and Maven wrappers are executable
    severity: warning
    files: "{gradlew,mvnw}"
    assert: file.executable or file.symlink
    message: ./{{ path }} cannot be run
    help: run `chmod +x {{ path }}`, or on Windows `git update-index --chmod=+x {{ path }}`
    fix: {executable: true}
    examples:
      - {files: {pom.xml: *pom, mvnw: {text: "#!/bin/sh\n", executable: true}}, expect: pass}
      - {files: {pom.xml: *pom, mvnw: "#!/bin/sh\n"}, expect: fail, fixed: {mvnw: "#!/bin/sh\n"}}

  - id: java/wrapper-complete
    description: The Gradle wrapper has its JAR
    severity: warning
    files: gradlew
    assert: exists("gradle/wrapper/gradle-wrapper.jar")
    message: gradle/wrapper/gradle-wrapper.jar is missing or ignored, so ./gradlew fails in a fresh clone
    help: run `gradle wrapper`, and add `!gradle/wrapper/gradle-wrapper.jar` to .gitignore
    examples:
      - {files: {build.gradle: "", gradlew: "", gradle/wrapper/gradle-wrapper.jar: ""}, expect: pass}
      - {files: {build.gradle: "", gradlew: "", gradle/wrapper/gradle-wrapper.jar: "", .gitignore: "*.jar"}, expect: fail}

  - id: java/output-ignored
    description: Compiled classes are ignored
    severity: warning
    dirs: "{,*/}{target,build}/classes"
    exists: false
    message: "{{ dir.dir }}/ is not ignored"
    help: add it to .gitignore, and if it was committed run `git rm -r --cached {{ dir.dir | shell }}`
    fix: {path: .gitignore, append: "/{{ dir.dir }}/"}
    examples:
      - {files: {pom.xml: *pom, .gitignore: target/, target/classes/A.class: ""}, expect: pass}
      - {files: {pom.xml: *pom, target/classes/A.class: ""}, expect: fail, fixed: {.gitignore: "/target/\n"}}

  - id: java/package-folders
    description: A source file lies in the folder of its package
    severity: warning
    files: "**/src/{main,test}/java/**/*.java"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "**/resources"]
    each_match: '\A(?:[ \t\r\n]+|//.*|/\*(?s:.*?)\*/)*package ([A-Za-z0-9_.]+);'
    assert: file.dir is endingwith("/" ~ value | replace(".", "/"))
    message: the package {{ value }} does not match the file's folder
    help: move the file to {{ value | replace(".", "/") }}, or correct the package
    examples:
      - {files: {pom.xml: *pom, src/main/java/a/b/C.java: "/* Header */\npackage a.b;"}, expect: pass}
      - {files: {pom.xml: *pom, src/main/java/a/C.java: "package a.b;"}, expect: fail}
