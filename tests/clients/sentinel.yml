# A first phase with one generated file, one verified criterion and one attested task.
packs: []
conventions:
  service_prefix: harbour
phase_templates:
  foundation:
    name: Groundwork
    tasks: [The harbour master has approved the timetable]
    default_deliverables: [TIDES.md]
    done_criteria: [The tide table names its port]
  core_features:
    name: Forecasts
    default_deliverables: [FORECASTS.md]
generators:
  TIDES.md: tides.md
rules:
  - id: tides/port
    gate_only: true
    files: TIDES.md
    contains: '^Port: \w+$'
    proves: [tide table names its port]
