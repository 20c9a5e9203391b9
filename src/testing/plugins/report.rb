# frozen_string_literal: true

# Has RSpec and Minitest append their events to a journal. `src/testing/journal.rs` describes them.
module OverseerReport
  RUN = File.dirname(__dir__)

  class << self
    # Whether a runner started this process, whose tests are then some other test's sample data.
    def nested?
      ENV.fetch('OVERSEER_INSIDE', '').include?(RUN)
    end

    # Only the first reporter is followed: a test may make another.
    def launch(runner, reporter)
      return if nested?

      ENV['OVERSEER_INSIDE'] = "#{ENV.fetch('OVERSEER_INSIDE', '')} #{RUN}"
      @reporter = reporter
      @folder = Dir.pwd
      @journal = File.open("#{RUN}/journals/#{(Time.now.to_f * 1000).to_i}-#{Process.pid}.jsonl", 'a')
      @journal.sync = true
      record(reporter, 'launch', runner: runner, cwd: @folder)
    end

    def record(reporter, event, fields)
      @journal.write("#{json(fields.merge(event: event))}\n") if @journal && reporter.equal?(@reporter)
    end

    def place(example)
      groups = example.example_group.parent_groups.reverse
      { file: File.expand_path(example.metadata[:rerun_file_path], @folder),
        line: example.location_rerun_argument[/\d+\z/]&.to_i,
        name: [*groups.map(&:description), example.description] }
    end

    private

    # Requiring `json` here would pick its version before Bundler does.
    def json(value)
      case value
      when Hash then "{#{value.compact.map { |key, item| "#{json(key)}:#{json(item)}" }.join(',')}}"
      when Array then "[#{value.map { |item| json(item) }.join(',')}]"
      when Integer then value.to_s
      else %("#{value.to_s.b.gsub(/["\\\x00-\x1f]/n) { |byte| format('\\u%04x', byte.ord) }}")
      end
    end
  end

  # Prepended to RSpec::Core::Reporter.
  module ForRSpec
    def start(*)
      OverseerReport.launch('rspec', self)
      super
    end

    def example_started(example)
      # An example may get its description only as it runs.
      OverseerReport.record(self, 'start', @overseer_started = OverseerReport.place(example))
      super
    end

    def example_finished(example)
      result = example.execution_result
      OverseerReport.record(self, 'finish', @overseer_started) if @overseer_started
      OverseerReport.record(self, 'case', **OverseerReport.place(example),
                                          status: result.status == :pending ? 'skipped' : result.status,
                                          message: result.exception&.message)
      super
    end

    def notify_non_example_exception(error, context)
      OverseerReport.launch('rspec', self)
      OverseerReport.record(self, 'case', file: context[/loading (.+)\.$/, 1], name: [], status: 'failed',
                                          message: "#{context}\n#{error.message}")
      super
    end
  end

  # Prepended to Minitest::CompositeReporter.
  module ForMinitest
    def start
      OverseerReport.launch('minitest', self)
      super
    end

    def prerecord(klass, name)
      OverseerReport.record(self, 'start', name: [klass.name, name])
      super
    end

    def record(result)
      file, line = result.source_location
      status = result.passed? ? 'passed' : 'failed'
      OverseerReport.record(self, 'finish', name: [result.klass, result.name])
      # A spec's method has its position in its name, which would change when another is added.
      OverseerReport.record(self, 'case', file: file, line: [line, 1].max,
                                          name: [result.klass, result.name.sub(/\Atest_\d{4}_/, '')],
                                          status: result.skipped? ? 'skipped' : status,
                                          message: result.failure&.message)
      super
    end
  end

  unless nested?
    hooks = { 'RSpec::Core::Reporter' => ForRSpec, 'Minitest::CompositeReporter' => ForMinitest }
    name_of = Module.instance_method(:name)
    TracePoint.new(:end) do |point|
      hook = hooks[name_of.bind(point.self).call]
      point.self.prepend(hook) if hook
    end.enable

    # Minitest runs nothing if a file does not load.
    at_exit do
      error = $! # rubocop:disable Style/SpecialGlobalVars
      if error && !error.is_a?(SystemExit) && defined?(::Minitest::Test)
        launch('minitest', nil)
        record(nil, 'case', name: [], status: 'failed', message: error.message)
      end
    end
  end
end
