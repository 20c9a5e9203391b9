//! The files that a task is to write. One that it only speaks of is left out, and so is one in doubt.

use indexmap::IndexSet;

use super::paths::{self, PathKind};
use super::pieces::{self, Piece};
use crate::config::settings::{Gates, TaskWords};
use crate::plan::wording::plain_hyphens;
use crate::text;

/// How many pieces before a path can say what it is there for. The bound keeps a long line linear.
const CLAUSE_REACH: usize = 40;

/// The paths as they are written, which may be from a folder below the root.
pub fn named_files(text: &str, gates: &Gates) -> Vec<String> {
    let mut bare_names = gates.bare_file_names.iter().map(String::as_str).chain([paths::README]);
    if !text.contains(['.', '/']) && !bare_names.any(|name| text.contains(name)) {
        return Vec::new();
    }
    let (text, words) = (plain_hyphens(text), &gates.task_words);
    let pieces = pieces::of_task(&text, words);
    if withdraws(&text, &pieces, words) || pieces.first().is_some_and(|verb| verb.is_in(&words.runs)) {
        return Vec::new();
    }
    let opening = pieces.iter().take_while(|piece| **piece != Piece::Stop && !piece.is_in(&words.denials));
    if pieces.first().is_some_and(|verb| verb.is_in(&words.creates))
        && opening.take(CLAUSE_REACH).any(|piece| piece.is_in(&words.sketches))
    {
        return Vec::new();
    }
    let mut reader = TargetReader { pieces: &pieces, words, previous: None, depth: 0, is_opening: true };
    let mut files = IndexSet::new();
    for (at, piece) in pieces.iter().enumerate() {
        match paths::read(*piece, gates) {
            Some((paths, kind)) if reader.is_target(at, kind) => files.extend(paths),
            Some(_) => {}
            None => reader.pass(*piece),
        }
    }
    files.into_iter().collect()
}

/// The files that a criterion is about. It says what is so, and any other that it names may be the program's output.
pub fn criterion_files(text: &str, gates: &Gates) -> Vec<String> {
    let (mut files, words) = (named_files(text, gates), &gates.task_words);
    if files.is_empty() {
        return files;
    }
    let text = plain_hyphens(text);
    let pieces = pieces::of_task(&text, words);
    let is_listed = |piece: &&Piece| {
        paths::read(**piece, gates).is_some() || **piece == Piece::Comma || piece.is_in(&words.joiners)
    };
    let after_verb = usize::from(pieces[0].is_in(&words.creates) || pieces[0].is_in(&words.changes));
    let subjects = pieces[after_verb..].iter().take_while(is_listed);
    let subjects: Vec<String> =
        subjects.filter_map(|piece| paths::read(*piece, gates)).flat_map(|read| read.0).collect();
    let is_gone = pieces.iter().any(|piece| piece.is_in(&words.removals));
    files.retain(|file| {
        !is_gone
            && (paths::is_document(file, gates) || subjects.contains(file) && paths::is_authored(file, gates))
    });
    files
}

/// Whether the task cannot be done without a change to its files. One that only looks at them can, and so
/// can one that only asks for them to be there.
pub fn asks_for_an_edit(text: &str, gates: &Gates) -> bool {
    let (words, pieces) = (&gates.task_words, pieces::of_task(text, &gates.task_words));
    let only_creates = matches!(pieces[..], [verb, object, ..] if verb.ends_in(&words.creates) && paths::read(object, gates).is_some());
    // A task that starts with a command reports on it.
    let reports = matches!(pieces.first(), Some(Piece::Code(code)) if code.contains(' '));
    !only_creates
        && !reports
        && !is_hedged(text, gates)
        && !verbs(&pieces).any(|verb| verb.is_in(&words.inspects) || verb.is_in(&words.runs))
}

/// Whether its verb asks for something new.
pub fn creates(text: &str, gates: &Gates) -> bool {
    verbs(&pieces::of_task(text, &gates.task_words)).any(|verb| verb.is_in(&gates.task_words.creates))
}

/// Whether its verb asks for a change to what may be there already.
pub fn edits(text: &str, gates: &Gates) -> bool {
    let (words, pieces) = (&gates.task_words, pieces::of_task(text, &gates.task_words));
    let lists = [&words.changes, &words.revises, &words.removes, &words.adds];
    verbs(&pieces).any(|verb| lists.iter().any(|list| verb.is_in(list)))
}

/// Whether it puts something new in, whatever its first verb is, as "Modify a.py to add a flag" does.
pub fn adds(text: &str, gates: &Gates) -> bool {
    says_any(text, &gates.task_words.adds, gates)
}

pub fn speaks_of_tests(text: &str, gates: &Gates) -> bool {
    says_any(text, &gates.task_words.test_marks, gates)
}

/// Whether it creates something, and says one of these words of it after its file, as in "a.py, with stub methods".
pub fn creates_with(text: &str, lists: &[&[String]], gates: &Gates) -> bool {
    let (words, pieces) = (&gates.task_words, pieces::of_task(text, &gates.task_words));
    let is_denial = |piece: &Piece| {
        [&words.doubts, &words.denials, &words.moves, &words.removes].iter().any(|list| piece.is_in(list))
    };
    let after_file = pieces.iter().skip_while(|piece| paths::read(**piece, gates).is_none());
    creates(text, gates)
        && after_file
            .take_while(|piece| !is_denial(piece))
            .any(|piece| lists.iter().any(|list| piece.is_in(list)))
}

/// A file that people write: code, settings or a page.
pub fn is_authored_or_page(path: &str, gates: &Gates) -> bool {
    paths::is_authored(path, gates)
        || gates.task_words.document_extensions.iter().any(|known| known == text::extension(path))
}

/// Whether the task says that its work may not be needed, or was there before.
pub fn is_hedged(text: &str, gates: &Gates) -> bool {
    says_any(text, &gates.task_words.hedges, gates)
}

/// Whether the task changes what is taken to be there already, as "Update the oven" does.
pub fn only_revises(text: &str, gates: &Gates) -> bool {
    only_does(text, &gates.task_words.revises, &gates.task_words)
}

/// Whether the task takes something away, so that the files listed under it are gone afterwards.
pub fn only_removes(text: &str, gates: &Gates) -> bool {
    only_does(text, &gates.task_words.removes, &gates.task_words)
}

fn says_any(text: &str, list: &[String], gates: &Gates) -> bool {
    pieces::of_task(text, &gates.task_words).iter().any(|piece| piece.is_in(list))
}

fn only_does(text: &str, list: &[String], words: &TaskWords) -> bool {
    let pieces = pieces::of_task(text, words);
    let first = verbs(&pieces).find(|verb| verb.is_in(list) || verb.is_in(&words.creates));
    first.is_some_and(|verb| verb.is_in(list))
}

/// Where the task's verb may be. In some languages it comes last.
fn verbs<'p>(pieces: &'p [Piece<'p>]) -> impl Iterator<Item = &'p Piece<'p>> {
    let opening = || pieces.iter().take_while(|piece| **piece != Piece::Stop);
    opening().take(1).chain(opening().filter(|piece| piece.text().is_some_and(|word| !word.is_ascii())))
}

/// The path that starts an entry in a list of files, unless a remark after it puts it in doubt.
pub fn listed_path(entry: &str, gates: &Gates) -> Option<String> {
    let (words, entry) = (&gates.task_words, plain_hyphens(entry));
    let (path, remark) = entry.split_once(' ').unwrap_or((&entry, ""));
    let is_doubt = |piece: &Piece| {
        piece.is_in(&words.doubts) || piece.is_in(&words.choices) || piece.is_in(&words.removals)
    };
    let is_sure = !pieces::of_task(&format!("x {remark}"), words).iter().any(is_doubt);
    paths::listed(path.trim_matches(['`', ',']), gates).filter(|_| is_sure)
}

/// Whether a text tells its reader what to do or gives an example, so that its files need not be in the repository.
pub fn instructs(text: &str, gates: &Gates) -> bool {
    let words = &gates.task_words;
    let lists = [&words.creates, &words.transfers, &words.doubts, &words.removals, &words.readers];
    pieces::of_task(text, words).iter().any(|piece| lists.iter().any(|list| piece.is_in(list)))
}

/// Whether a remark on a file says that it is gone.
pub fn tells_of_removal(remark: &str, gates: &Gates) -> bool {
    let pieces = pieces::of_task(remark, &gates.task_words);
    pieces.first().is_some_and(|first| first.is_in(&gates.task_words.removals))
}

/// Whether a remark on a file says that it is only to be a stub.
pub fn tells_of_sketch(remark: &str, gates: &Gates) -> bool {
    says_any(remark, &gates.task_words.sketches, gates)
}

/// Whether the task is struck out, or carries a remark such as "(skipped)". Its tick then claims no work.
pub fn is_withdrawn(text: &str, gates: &Gates) -> bool {
    withdraws(text, &pieces::of_task(text, &gates.task_words), &gates.task_words)
}

fn withdraws(text: &str, pieces: &[Piece], words: &TaskWords) -> bool {
    let is_remark = |at: usize| {
        let is_shouted = pieces[at].text().is_some_and(|word| !word.contains(char::is_lowercase));
        let is_set_off = at == 0 || matches!(pieces[at - 1], Piece::Open | Piece::Stop);
        pieces[at].is_in(&words.withdrawals)
            && (is_set_off || (is_shouted && pieces[at].text().is_some_and(str::is_ascii)))
    };
    let is_tagged = |word: &String| text.to_lowercase().contains(&format!("[{word}]"));
    text.contains("~~")
        || (0..pieces.len()).any(is_remark)
        || (text.contains('[') && words.withdrawals.iter().any(is_tagged))
}

struct TargetReader<'a> {
    pieces: &'a [Piece<'a>],
    words: &'a TaskWords,
    /// The last path's position, and whether it was a target.
    previous: Option<(usize, bool)>,
    /// How many brackets are open.
    depth: usize,
    /// This is still the first clause, which says what the task is. Later ones give details.
    is_opening: bool,
}

impl TargetReader<'_> {
    fn pass(&mut self, piece: Piece) {
        match piece {
            Piece::Open => self.depth += 1,
            Piece::Close => self.depth = self.depth.saturating_sub(1),
            Piece::Stop if self.depth == 0 => self.is_opening = false,
            Piece::Word(_) | Piece::Code(_) | Piece::Comma | Piece::Colon | Piece::Stop => {}
        }
    }

    fn is_target(&mut self, at: usize, kind: PathKind) -> bool {
        let listed_with = self.previous.filter(|(previous, _)| self.only_joins(previous + 1..at));
        let is_target = !self.is_in_doubt(at)
            && !self.is_handled(at, kind)
            && listed_with
                .map_or_else(|| self.is_introduced(at, kind), |(_, was)| was && kind != PathKind::Folder);
        self.previous = Some((at, is_target));
        is_target
    }

    /// "A robots.txt parser" deals with other people's files of that name.
    fn is_handled(&self, at: usize, kind: PathKind) -> bool {
        kind == PathKind::File
            && self.pieces[at].text().is_some_and(|name| !name.contains('/'))
            && self.pieces.get(at + 1).is_some_and(|next| next.is_in(&self.words.handlers))
    }

    /// The word after the list of paths that starts the task.
    fn after_first_list(&self) -> Option<&str> {
        let is_listed = |pair: &[Piece]| pair[1] == Piece::Comma;
        let commas =
            self.pieces.chunks_exact(2).take(CLAUSE_REACH).take_while(|pair| is_listed(pair)).count();
        self.pieces.get(commas * 2 + 1)?.text()
    }

    /// Whether a path is a code span that no verb of its own follows.
    fn is_lone(&self, at: usize) -> bool {
        matches!(self.pieces[at], Piece::Code(_))
            && !matches!(self.pieces.get(at + 1), Some(Piece::Word(_) | Piece::Code(_)))
    }

    /// Whether these pieces only carry a list on, as ", " and "(a remark) and" do.
    fn only_joins(&self, between: std::ops::Range<usize>) -> bool {
        let pieces = &self.pieces[between];
        let remark =
            pieces.iter().position(|piece| *piece == Piece::Close).filter(|_| pieces[0] == Piece::Open);
        let joints = &pieces[remark.map_or(0, |end| end + 1)..];
        let is_joint = |piece: &Piece| {
            *piece == Piece::Comma
                || piece.text().is_some_and(|word| self.words.joiners.iter().any(|joiner| joiner == word))
        };
        joints.iter().all(is_joint)
    }

    fn clause_before(&self, at: usize) -> &[Piece<'_>] {
        let near = &self.pieces[at.saturating_sub(CLAUSE_REACH)..at];
        &near[near.iter().rposition(|piece| *piece == Piece::Stop).map_or(0, |stop| stop + 1)..]
    }

    /// It is an example, one of two choices, needed only sometimes, or about to be removed.
    fn is_in_doubt(&self, at: usize) -> bool {
        let words = self.words;
        let next =
            self.pieces[at + 1..].iter().take(2).find(|piece| !matches!(piece, Piece::Open | Piece::Comma));
        let is_unspaced = |piece: &&Piece| piece.text().is_some_and(|word| !word.is_ascii());
        // A bracket that has closed says nothing of what follows it.
        let mut closed = 0_usize;
        let open = self.clause_before(at).iter().rev().filter(|piece| {
            closed += usize::from(**piece == Piece::Close);
            let is_open = closed == 0;
            closed = closed.saturating_sub(usize::from(**piece == Piece::Open));
            is_open
        });
        open.into_iter().any(|piece| piece.is_in(&words.doubts))
            || next == Some(&Piece::Word("→")) && at < 3
            || self.pieces[..at].last().is_some_and(|last| last.ends_in(&words.choices))
            || next.is_some_and(|next| {
                next.is_in(&words.choices)
                    || (next.text().is_some_and(str::is_ascii) && next.is_in(&words.doubts))
            })
            || next.filter(is_unspaced).is_some_and(|verb| verb.is_in(&words.removes))
    }

    /// Whether the words before a path say that it is written.
    fn is_introduced(&self, at: usize, kind: PathKind) -> bool {
        let (words, clause) = (self.words, self.clause_before(at));
        let has = |list: &[String]| clause.iter().any(|piece| piece.is_in(list));
        let is_first = self.previous.is_none();
        let is_main = is_first && self.is_opening && !has(&words.transfers) && !has(&words.inspects);
        let Some(last) = clause.iter().rfind(|piece| **piece != Piece::Colon) else {
            // A clause that starts with a path is about it, unless its verb comes last and may be "read".
            let is_subject =
                at == 0 && (self.is_lone(at) || self.after_first_list().is_none_or(str::is_ascii));
            return is_subject || (kind == PathKind::Source && (is_first || self.is_lone(at)));
        };
        let is_place = last.ends_in(&words.places);
        if last.ends_in(&words.origins) {
            // "Remove the flag from a.py" edits it, and "Move the flag from a.py" may delete it.
            return kind != PathKind::Folder && is_main && clause[0].is_in(&words.removes);
        }
        let is_compared = is_place
            && matches!(clause, [.., word, _] if word.is_in(&words.references) && word.text().is_some_and(str::is_ascii));
        if is_compared
            || last.ends_in(&words.references)
            || (has(&words.removes) || has(&words.moves)) && !is_place
        {
            return false;
        }
        let is_object = last.ends_in(&words.creates) || last.ends_in(&words.changes);
        match kind {
            PathKind::Source if is_object => true,
            PathKind::Source if is_place => is_first || (self.is_opening && self.depth == 0),
            PathKind::Source => is_first || (clause.last() == Some(&Piece::Colon) && self.is_lone(at)),
            PathKind::File if is_object => self.depth == 0 && (clause.len() == 1 || is_main),
            // "Loader (`loader.json`)" and "Root: `turbo.json`" say where the thing is.
            PathKind::File if !is_place => {
                is_main
                    && self.is_lone(at)
                    && matches!(clause.last(), Some(Piece::Open | Piece::Colon))
                    && clause.len() <= 4
            }
            PathKind::File => is_main && self.depth == 0,
            PathKind::Folder => is_place && is_main && !has(&words.folders) && !has(&words.removes),
        }
    }
}
