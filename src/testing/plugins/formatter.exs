defmodule OverseerFormatter do
  @moduledoc "Has ExUnit append its events to a journal. `src/testing/journal.rs` describes them."
  use GenServer

  @run Path.dirname(__DIR__)

  @impl true
  def init(_options) do
    inside = System.get_env("OVERSEER_INSIDE", "")
    System.put_env("OVERSEER_INSIDE", "#{inside} #{@run}")
    # The applications of an umbrella run in one process, in turn.
    is_nested = String.contains?(inside, @run) and not :persistent_term.get(__MODULE__, false)
    :persistent_term.put(__MODULE__, not is_nested)
    path = "#{@run}/journals/#{System.os_time(:millisecond)}-#{System.pid()}.jsonl"

    {:ok,
     record(if(is_nested, do: nil, else: path), event: :launch, runner: :exunit, cwd: File.cwd!())}
  end

  @impl true
  def handle_cast({:test_started, test}, path),
    do: {:noreply, record(path, [event: :start] ++ place(test))}

  def handle_cast({:test_finished, test}, path),
    do: {:noreply, record(path, [event: :case] ++ place(test) ++ outcome(test.state))}

  def handle_cast(_event, path), do: {:noreply, path}

  defp place(%{tags: tags, name: name, module: module}) do
    name = String.replace_prefix(to_string(name), "test ", "")
    groups = List.wrap(tags[:describe])
    name = Enum.reduce(groups, name, &String.replace_prefix(&2, &1 <> " ", ""))
    [file: tags.file, line: tags.line, name: [inspect(module)] ++ groups ++ [name]]
  end

  defp outcome(nil), do: [status: :passed]

  defp outcome({:failed, [{kind, reason, _} | _]}),
    do: [status: :failed, message: Exception.format_banner(kind, reason)]

  defp outcome({:invalid, _module}), do: [status: :failed, message: "setup_all failed"]
  defp outcome(_skipped_or_excluded), do: [status: :skipped]

  defp record(nil, _fields), do: nil

  defp record(path, fields) do
    members = Enum.map_join(fields, ",", fn {key, value} -> json(key) <> ":" <> json(value) end)
    File.write!(path, "{#{members}}\n", [:append])
    path
  end

  # Elixir has had a JSON encoder only since 1.18.
  defp json(number) when is_integer(number), do: to_string(number)
  defp json(list) when is_list(list), do: "[#{Enum.map_join(list, ",", &json/1)}]"

  defp json(text),
    do:
      ~s("#{Regex.replace(~r/["\\\x00-\x1f]/, to_string(text), &("\\u00" <> Base.encode16(&1)))}")
end

Application.put_env(:ex_unit, :formatters, [ExUnit.CLIFormatter, OverseerFormatter],
  persistent: true
)
