//! The steps of a GitHub workflow, with those of the repository's own actions and workflows that it calls.

use std::collections::HashSet;

use super::condition::can_hold;

use super::script::Shell;
use super::step::{Hindrance, Step, names};
use crate::document::{Format, Tree};
use crate::error::Result;
use crate::stack::RepoView;
use crate::text::resolve_path;

const AUTOMATIC: [&str; 4] = ["push", "pull_request", "pull_request_target", "merge_group"];

pub fn steps(view: &dyn RepoView, workflow: &Tree) -> Result<Vec<Step>> {
    let events: Vec<&str> =
        names(&workflow["on"]).into_iter().filter(|event| starts_it(event, &workflow["on"][event])).collect();
    let hindrance = events.is_empty().then_some(Hindrance::NotTriggered);
    let mut walk = WorkflowWalk { view, events, entered: HashSet::new(), steps: Vec::new() };
    walk.workflow(workflow, hindrance)?;
    Ok(walk.steps)
}

fn starts_it(event: &str, filters: &Tree) -> bool {
    let has = |key: &str| filters.get(key).is_some();
    let is_for_tags = (has("tags") || has("tags-ignore")) && !has("branches") && !has("branches-ignore");
    let ignores_all =
        ["branches-ignore", "paths-ignore"].iter().any(|key| names(&filters[key]).contains(&"**"));
    AUTOMATIC.contains(&event) && !is_for_tags && !ignores_all
}

struct WorkflowWalk<'a> {
    view: &'a dyn RepoView,
    events: Vec<&'a str>,
    /// Each file is entered at most twice, hindered and not.
    entered: HashSet<(String, bool)>,
    steps: Vec<Step>,
}

impl WorkflowWalk<'_> {
    fn workflow(&mut self, workflow: &Tree, outer: Option<Hindrance>) -> Result<()> {
        let jobs = &workflow["jobs"];
        for job in jobs.as_object().into_iter().flat_map(|jobs| jobs.values()) {
            let hindrance = outer
                .or(self.hindrance(job))
                .or(self.waits_for_ever(jobs, job).then_some(Hindrance::Disabled));
            if let Some(called) = self.enter(job["uses"].as_str(), &[""], hindrance)? {
                self.workflow(&called, hindrance)?;
            }
            self.note_use(job, hindrance);
            self.list(&job["steps"], &[&job["defaults"]["run"], &workflow["defaults"]["run"]], hindrance)?;
        }
        Ok(())
    }

    /// A job is skipped with any job that it needs, unless it says `always()` or the like.
    fn waits_for_ever(&self, jobs: &Tree, job: &Tree) -> bool {
        let goes_on = |job: &Tree| {
            job["if"].as_str().is_some_and(|text| text.contains("always()") || text.contains("cancelled()"))
        };
        let (mut pending, mut seen) = (vec![job], HashSet::new());
        while let Some(waiting) = pending.pop() {
            if !can_hold(&waiting["if"], &self.events) {
                return true;
            }
            let needed =
                names(&waiting["needs"]).into_iter().filter(|name| !goes_on(waiting) && seen.insert(*name));
            pending.extend(needed.map(|name| &jobs[name]));
        }
        false
    }

    fn list(&mut self, steps: &Tree, defaults: &[&Tree], outer: Option<Hindrance>) -> Result<()> {
        for step in steps.as_array().into_iter().flatten() {
            let hindrance = outer.or(self.hindrance(step));
            if let Some(action) =
                self.enter(step["uses"].as_str(), &["/action.yml", "/action.yaml"], hindrance)?
            {
                self.list(&action["runs"]["steps"], &[], hindrance)?;
            }
            self.note_use(step, hindrance);
            let setting = |key: &str| [step].iter().chain(defaults).find_map(|place| place[key].as_str());
            // Actions that retry a command, or give it a display, take it so.
            let scripts = [&step["run"], &step["with"]["run"], &step["with"]["command"]];
            self.steps.extend(scripts.iter().filter_map(|script| script.as_str()).map(|script| Step {
                script: script.to_owned(),
                shell: shell(setting("shell")),
                dir: resolve_path(setting("working-directory").unwrap_or_default(), ""),
                hindrance,
            }));
        }
        Ok(())
    }

    /// Another repository's action or workflow, as the command `uses OWNER/NAME` with its inputs as options.
    fn note_use(&mut self, node: &Tree, hindrance: Option<Hindrance>) {
        let Some((name, _)) = node["uses"].as_str().and_then(|uses| uses.split_once('@')) else { return };
        let inputs = node["with"].as_object().into_iter().flatten();
        let option = |(key, value): (&String, &Tree)| {
            format!("--{key}={}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        };
        let words: Vec<String> =
            ["uses".to_owned(), name.to_owned()].into_iter().chain(inputs.map(option)).collect();
        let script = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        self.steps.push(Step { script, shell: shell(None), dir: String::new(), hindrance });
    }

    fn enter(
        &mut self,
        uses: Option<&str>,
        endings: &[&str],
        hindrance: Option<Hindrance>,
    ) -> Result<Option<Tree>> {
        let Some(path) = uses.filter(|uses| uses.starts_with("./")) else { return Ok(None) };
        for path in endings.iter().map(|ending| resolve_path(&format!("{path}{ending}"), "")) {
            if self.entered.insert((path.clone(), hindrance.is_some()))
                && let Some(tree) = self.view.load(&path, Some(Format::Yaml))?
            {
                return Ok(Some(tree));
            }
        }
        Ok(None)
    }

    /// Of a job or a step.
    fn hindrance(&self, node: &Tree) -> Option<Hindrance> {
        // By custom a matrix lets only its experimental rows fail.
        let may_fail = match &node["continue-on-error"] {
            Tree::String(text) => {
                !text.contains("matrix.") && text.trim_matches(['$', '{', '}', ' ']) != "false"
            }
            other => *other == true,
        };
        if can_hold(&node["if"], &self.events) {
            may_fail.then_some(Hindrance::MayFail)
        } else {
            Some(Hindrance::Disabled)
        }
    }
}

/// GitHub runs `bash -e` by default, and adds `pipefail` only where `bash` is named.
fn shell(named: Option<&str>) -> Shell {
    match named {
        None | Some("sh") => Shell { errexit: true, pipefail: false },
        Some("bash") => Shell { errexit: true, pipefail: true },
        Some(custom) => Shell::default().with(&custom.split_whitespace().collect::<Vec<_>>()),
    }
}
