phase_templates:
  foundation:
    name: Foundation / Bootstrap
    order: 10
    description: A repository that builds and runs.
    evidence: Every project starts here.
    default_deliverables: [README.md]
    done_criteria: [README.md includes quickstart]
  core_features:
    name: Core Features
    order: 20
    description: What the project is for, working and tested.
    evidence: Every project has features of its own.
    tasks: [List the features in this file and build them]
    done_criteria: [Tests pass]
