<?php

// Runs before every PHP script of a test run, to have whichever is a test runner write its report.
// `src/testing/journal.rs` describes the journal.

(static function (): void {
    $run = dirname(__DIR__);
    $inside = (string) getenv('OVERSEER_INSIDE');
    /** @var list<string> $words */
    $words = $_SERVER['argv'] ?? [];
    if ($words === [] || strpos($inside, $run) !== false) {
        return;
    }
    $script = strtr((string) realpath($words[0]), '\\', '/');
    $given = array_map(static fn (string $word): string => explode('=', $word)[0], $words);
    foreach (json_decode((string) file_get_contents("$run/launchers.json"), true) as $row) {
        $isScript = static fn (string $end): bool => substr($script, -strlen("/$end")) === "/$end";
        $isWanted = in_array($row['when'] ?? $given[0], $given, true) && !array_intersect($row['unless'], $given);
        if (!$isWanted || !array_filter($row['scripts'], $isScript)) {
            continue;
        }
        $stem = sprintf('%s/journals/%d-%d', $run, microtime(true) * 1000, getmypid());
        $launch = ['event' => 'launch', 'runner' => $row['runner'], 'cwd' => getcwd()];
        file_put_contents("$stem.jsonl", json_encode($launch) . "\n");
        putenv('OVERSEER_INSIDE=' . ($_SERVER['OVERSEER_INSIDE'] = $_ENV['OVERSEER_INSIDE'] = "$inside $run"));
        // An option cannot be given twice, so a report that the project asks for is copied.
        $own = array_search($row['arguments'][0] ?? null, $given, true);
        if ($own !== false) {
            $path = explode('=', $words[$own], 2)[1] ?? $words[$own + 1];
            register_shutdown_function(static fn (): bool => is_file($path) && copy($path, "$stem.report"));
            return;
        }
        array_splice($words, 1, 0, str_replace('{report}', "$stem.report", $row['arguments']));
        $_SERVER['argv'] = $GLOBALS['argv'] = $words;
        $_SERVER['argc'] = $GLOBALS['argc'] = count($words);
        return;
    }
})();
