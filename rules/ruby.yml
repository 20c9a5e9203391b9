description: Bundler projects and Ruby sources
when: '"ruby" in facts.stacks'

rules:
  - id: ruby/secure-sources
    description: Gems are fetched over an encrypted connection
    severity: warning
    files: "{,*/}Gemfile"
    exclude: &not_shipped
      - "{{ path_sets.vendored }}"
      - "{{ path_sets.fixtures }}"
      - "{{ path_sets.templates }}"
      - "{{ path_sets.tests }}"
    forbids: '^[^#\r\n]*(?:source[ (]+|git: *)["''](?:http|git)://'
    where: line is not matching("://(localhost|127\.)")
    message: anyone on the network can replace these gems
    help: use an https:// address
    examples:
      - {files: {Gemfile: &gemfile "source 'https://rubygems.org'\ngem 'rake'\n"}, expect: pass}
      - {files: {Gemfile: "source 'http://rubygems.org'"}, expect: fail}

  - id: ruby/lock-in-step
    description: Gemfile.lock has the gems that the Gemfile asks for
    severity: warning
    when: exists("Gemfile.lock")
    files: Gemfile
    # An indented line may stand under a condition.
    each_match: '^gem[ (]+["'']([A-Za-z0-9_.-]+)["'']'
    where: line is not matching(" (if|unless) ")
    assert: value in read("Gemfile.lock") | regex_set("^ +([A-Za-z0-9_.-]+)")
    message: "{{ value }} is not in Gemfile.lock"
    help: run `bundle install`, and commit the lock file
    examples:
      - {files: {Gemfile: *gemfile, Gemfile.lock: "DEPENDENCIES\n  rake\n"}, expect: pass}
      - {files: {Gemfile: *gemfile, Gemfile.lock: "DEPENDENCIES\n"}, expect: fail}

  - id: ruby/version
    description: The Gemfile and .ruby-version ask for the same Ruby
    severity: warning
    when: exists(".ruby-version")
    files: Gemfile
    each_match: '^ruby[ (]+["'']([0-9]+\.[0-9]+\.[0-9]+)["'']\)?[ \t]*$'
    assert: value is startingwith(read(".ruby-version") | regex_find("^(?:ruby-)?([0-9][0-9.]*)") or "")
    message: the Gemfile asks for Ruby {{ value }}, and .ruby-version for another
    help: 'write `ruby file: ".ruby-version"`'
    examples:
      - {files: {Gemfile: ruby '3.3.1', .ruby-version: ruby-3.3.1}, expect: pass}
      - {files: {Gemfile: ruby '3.3.1', .ruby-version: 3.2.0}, expect: fail}

  - id: ruby/debugging
    description: No breakpoint is left in the code
    severity: warning
    files: "**/*.{rb,rake}"
    exclude: &foreign ["{{ path_sets.vendored }}", "{{ path_sets.fixtures }}"]
    forbids: '^[ \t]*(?:binding\.(?:pry|irb|break)|byebug|debugger)[ \t]*$'
    message: this stops the program and waits for input
    help: delete it
    examples:
      - {files: {Gemfile: *gemfile, a.rb: "# binding.pry\n"}, expect: pass}
      - {files: {Gemfile: *gemfile, a.rb: "  binding.pry\n"}, expect: fail}

  - id: ruby/focused-tests
    description: No RSpec example is marked to run alone
    severity: warning
    files: "**/*_spec.rb"
    exclude: *foreign
    forbids: '^[ \t]*(?:(?:RSpec\.)?f(?:describe|context|it) ["''A-Z]|(?:RSpec\.)?(?:describe|context|it) .*, (?::focus|focus: true) do$)'
    message: with this focus, the other examples are silently skipped
    help: remove the focus
    examples:
      - {files: {Gemfile: *gemfile, a_spec.rb: "it 'fits' do\n"}, expect: pass}
      - {files: {Gemfile: *gemfile, a_spec.rb: "fit 'a' do\nit 'b', :focus do\n"}, expect: fail, findings: ["a_spec.rb:1", "a_spec.rb:2"]}

  - id: ruby/migration-versions
    description: No two Rails migrations have the same version
    files: db/migrate/*.rb
    unique: file.name | regex_find("^([0-9]+)_")
    message: "{{ other }} has the same version, so Rails refuses to migrate"
    help: give the later one a new time stamp
    examples:
      - {files: {Gemfile: *gemfile, db/migrate/1_a.rb: "", db/migrate/2_b.rb: ""}, expect: pass}
      - {files: {Gemfile: *gemfile, db/migrate/1_a.rb: "", db/migrate/1_b.rb: ""}, expect: fail}
