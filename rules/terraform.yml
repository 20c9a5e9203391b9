description: Terraform and OpenTofu modules that plan, and plan the same way twice
when: exists("**/*.tf")

facts:
  terraform_modules: {computed: true, private: true}

# No rule says that a file does not parse: Terraform takes some here-documents that the HCL reader refuses.
rules:
  - id: terraform/state
    description: No state file is in the repository
    files: "**/*.tfstate{,.backup}"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}", "{{ path_sets.tests }}"]
    where: file.text is matching('"attributes"')
    exists: false
    message: a state file holds every attribute of the infrastructure in plain text, secrets too
    help: keep state in a backend, ignore `*.tfstate*`, and change any secret that it held
    examples:
      - {files: {main.tf: "", terraform.tfstate: '{"version": 4, "resources": []}'}, expect: pass}
      - {files: {main.tf: "", terraform.tfstate: '{"resources": [{"instances": [{"attributes": {}}]}]}'}, expect: fail}

  - id: terraform/working-folder
    description: The folder .terraform is not in the repository
    severity: warning
    dirs: "**/.terraform"
    exclude: ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    exists: false
    message: this is what `terraform init` downloads
    help: add `.terraform/` to .gitignore, and remove it from git
    examples:
      - {files: {main.tf: "", .terraform.lock.hcl: ""}, expect: pass}
      - {files: {main.tf: "", .terraform/modules/modules.json: "{}"}, expect: fail}

  - id: terraform/undeclared
    description: The variables and local values that a module uses are declared in it
    severity: warning
    each_item: facts.terraform_modules.undeclared or [none]
    assert: not value
    message: "{{ value.name }} is not declared in this module"
    help: declare it, or correct the name
    examples:
      - {files: {main.tf: 'locals { b = "${var.a} var.c" }', variables.tf: 'variable "a" {}'}, expect: pass}
      - {files: {main.tf: "\nlocals { b = var.a }", inner/variables.tf: 'variable "a" {}'}, expect: fail, findings: ["main.tf:2"]}

  - id: terraform/module-inputs
    description: A call of a local module gives the variables that it requires, and no others
    severity: warning
    each_item: facts.terraform_modules.bad_inputs or [none]
    assert: not value
    message: "{{ value.module }} {{ 'requires' if value.is_missing else 'has no variable' }} `{{ value.name }}`"
    help: make the call agree with the module's variables
    examples:
      - {files: {main.tf: "module \"a\" {\n source = \"./a\"\n size = 1\n}", a/main.tf: &sized 'variable "size" {}'}, expect: pass}
      - {files: {main.tf: 'module "a" { source = "./a" }', a/main.tf: *sized}, expect: fail, says: requires `size`}
      - {files: {main.tf: "module \"a\" {\n source = \"./a\"\n size = 1\n zone = 2\n}", a/main.tf: *sized}, expect: fail, says: no variable `zone`}

  - id: terraform/local-modules
    description: The local modules that are called exist
    severity: warning
    files: &sources "**/*.tf"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
      - "**/.terraform/**"
    lenient: true
    each: $.module.*[*].source
    where: value is string and value is matching("^\.\.?/[^$]*$")
    assert: exists(value | replace("//", "/") | resolve(file.dir) | glob_escape)
    message: there is no module at {{ value }}
    help: correct the path
    examples:
      - {files: {main.tf: &call 'module "a" { source = "./a" }', a/main.tf: ""}, expect: pass}
      - {files: {main.tf: *call}, expect: fail}

  - id: terraform/module-versions
    description: Other people's modules are called at a version
    severity: warning
    files: *sources
    exclude: *not_shipped
    lenient: true
    each: $.module.*[?@.source]
    assert: >-
      value.version or value.source is matching("[?&]ref=|[$]")
      or value.source is not matching("^(git::|git@|github\.com/|bitbucket\.org/|\w[\w.-]*/[\w-]+/[\w-]+(/|$))")
    message: "{{ value.source }} has no version, so the next `terraform init` may bring other code"
    help: add `version` for a registry's module, or `?ref=` for one in git
    examples:
      - {files: {main.tf: "module \"a\" {\n source = \"acme/vpc/aws\"\n version = \"~> 5.0\"\n}\nmodule \"b\" { source = \"../b/c\" }"}, expect: pass}
      - {files: {main.tf: 'module "a" { source = "git::https://example.com/a.git" }'}, expect: fail}

  - id: terraform/lock-in-step
    description: .terraform.lock.hcl has providers at versions that the module allows
    severity: warning
    files: *sources
    exclude: *not_shipped
    lenient: true
    each: $.terraform[*].required_providers[*][?@.source && @.version]
    where: value.version | range("terraform") and exists((file.dir ~ "/.terraform.lock.hcl") | glob_escape)
    assert: >-
      not load(file.dir ~ "/.terraform.lock.hcl").provider["registry.terraform.io/" ~ value.source | lower]
      | query("$[*].version") | reject("satisfying", value.version | range("terraform")) | list
    message: the lock file has {{ value.source }} at a version outside `{{ value.version }}`
    help: run `terraform init -upgrade`, and commit the lock file
    examples:
      - files:
          main.tf: &provider "terraform {\n required_providers {\n aws = { source = \"hashicorp/aws\", version = \"~> 5.0\" }\n }\n}"
          .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "5.31.0" }'
        expect: pass
      - {files: {main.tf: *provider, .terraform.lock.hcl: 'provider "registry.terraform.io/hashicorp/aws" { version = "4.1.0" }'}, expect: fail}

  - id: terraform/provider-versions
    description: Each required provider has a version
    severity: "off"
    files: *sources
    exclude: *not_shipped
    each: $.terraform[*].required_providers[*].*
    assert: value is string or value.version
    message: "{{ key }} may be any version"
    help: add `version`
    examples:
      - {files: {main.tf: *provider}, expect: pass}
      - {files: {main.tf: "terraform {\n required_providers {\n aws = { source = \"hashicorp/aws\" }\n }\n}"}, expect: fail}

  - id: terraform/descriptions
    description: Variables and outputs have a description
    severity: "off"
    files: *sources
    exclude: *not_shipped
    each: $['variable','output'].*
    assert: value[0].description
    message: "{{ key }} has no description"
    help: add `description`
    examples:
      - {files: {main.tf: 'variable "a" { description = "The size" }'}, expect: pass}
      - {files: {main.tf: 'output "a" { value = 1 }'}, expect: fail}
