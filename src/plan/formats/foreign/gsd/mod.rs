//! GSD: a roadmap of phases, each with plans that have a file of their own.

mod brief;
mod plan_files;
mod roadmap;

pub use brief::Brief;

use super::task::TaskGroups;
use crate::config::Config;
use crate::error::Result;
use crate::plan::address::FormatName;
use crate::plan::formats::native::Words;
use crate::plan::formats::places::PlanPlace;
use crate::plan::formats::text_file::TextFile;
use crate::repo::{Repo, RepoPath};
use crate::text;

pub fn read(repo: &Repo, source: &TextFile, words: &Words) -> Result<TaskGroups> {
    let (phases, strays) = roadmap::phases(source, words)?;
    if phases.is_empty() {
        return Err(source.is_not(FormatName::Gsd, "it has no numbered phase"));
    }
    let folders = plan_files::PhaseFolders::beside(repo, &source.path);
    let mut read = TaskGroups { strays, ..TaskGroups::default() };
    for mut phase in phases {
        folders.attach(&mut phase.group, phase.id);
        let open = phase.group.required().filter(|task| !task.is_ticked).count();
        if phase.group.is_marked_done && open > 0 {
            read.notes.push(format!("phase {} is marked done, but {open} of its boxes are open", phase.id));
        }
        if let Some(listed) = phase.listed {
            phase.group.tasks.insert(0, listed);
            phase.group.let_first_summarise();
        }
        read.groups.push(phase.group);
    }
    if !read.strays.is_empty() {
        read.notes.push(format!("{} of the boxes are in no phase, and so in no gate", read.strays.len()));
    }
    Ok(read)
}

/// Which run of phase numbers the roadmap is in, from 1. A milestone may start them again, and its phase 1
/// must not get the receipt of an earlier one.
pub fn numbering(repo: &Repo, config: &Config, place: &PlanPlace) -> usize {
    let folder = format!("{}/milestones", text::dir_name(place.path.as_str()));
    let mut archived: Vec<String> =
        repo.names_in(&folder).into_iter().filter(|name| name.ends_with("-ROADMAP.md")).collect();
    if archived.is_empty() {
        return 1;
    }
    archived.sort_by_cached_key(|name| {
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect::<Vec<u32>>()
    });
    let words = Words::new(&config.settings);
    let paths = archived
        .iter()
        .filter_map(|name| RepoPath::new(&format!("{folder}/{name}")).ok())
        .chain([place.path.clone()]);
    let roadmaps =
        paths.filter_map(|path| Some(roadmap::phases(&TextFile::read(repo, &path).ok()??, &words).ok()?.0));
    let roadmaps: Vec<_> = roadmaps.collect();
    let restarts = roadmaps.windows(2).filter(|pair| {
        let namesakes = pair[1]
            .iter()
            .filter_map(|new| Some((new, pair[0].iter().find(|old| old.id.reads_like(new.id))?)));
        let kept: Vec<bool> =
            namesakes.map(|(new, old)| roadmap::are_alike(&new.group.name, &old.group.name)).collect();
        !kept.is_empty() && !kept.contains(&true)
    });
    1 + restarts.count()
}
