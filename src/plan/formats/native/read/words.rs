//! What the configured words and symbols mean.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::settings::{Gates, PlanSettings, Settings};
use crate::plan::item::List;
use crate::plan::model::PhaseState;

/// How far along a plan says that something is, least done first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Dropped,
    Open,
    Current,
    Done,
}

/// A part of a phase that a label introduces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PhasePart {
    Status,
    Description,
    Tasks,
    Deliverables,
    Artifacts,
    DoneCriteria,
    Evidence,
    Note,
}

impl From<Mark> for PhaseState {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Done => Self::Locked,
            Mark::Current => Self::Current,
            Mark::Open | Mark::Dropped => Self::Pending,
        }
    }
}

impl From<List> for PhasePart {
    fn from(list: List) -> Self {
        match list {
            List::Tasks => Self::Tasks,
            List::Deliverables => Self::Deliverables,
            List::DoneCriteria => Self::DoneCriteria,
        }
    }
}

/// The longest label or mark, in words.
const LONGEST_PHRASE: usize = 4;
const LONGEST_LABEL_BYTES: usize = 80;

pub struct Words<'a> {
    pub settings: &'a PlanSettings,
    pub gates: &'a Gates,
    phrases: FxHashMap<String, Mark>,
    symbols: Vec<(&'a str, Mark)>,
    schedule: FxHashSet<String>,
    labels: FxHashMap<String, PhasePart>,
    phase_words: Vec<String>,
}

/// What the words of one clause amount to.
#[derive(Default)]
struct Clause {
    mark: Option<Mark>,
    starts_with_mark: bool,
    has_schedule: bool,
    has_other_words: bool,
}

impl<'a> Words<'a> {
    pub fn new(Settings { plan: settings, gates, .. }: &'a Settings) -> Self {
        let PlanSettings { done, current, open, dropped, labels, .. } = settings;
        let marks =
            [(done, Mark::Done), (current, Mark::Current), (open, Mark::Open), (dropped, Mark::Dropped)];
        let marks =
            marks.into_iter().flat_map(|(list, mark)| list.iter().map(move |entry| (entry.as_str(), mark)));
        let (phrases, symbols): (Vec<_>, Vec<_>) =
            marks.partition(|(entry, _)| entry.contains(char::is_alphanumeric));
        let labels = [
            (&labels.status, PhasePart::Status),
            (&labels.description, PhasePart::Description),
            (&labels.tasks, PhasePart::Tasks),
            (&labels.deliverables, PhasePart::Deliverables),
            (&labels.artifacts, PhasePart::Artifacts),
            (&labels.done_criteria, PhasePart::DoneCriteria),
            (&labels.evidence, PhasePart::Evidence),
            (&labels.note, PhasePart::Note),
        ];
        Self {
            settings,
            gates,
            phrases: inflected(
                phrases.into_iter().map(|(phrase, mark)| (fold(phrase), mark)).collect(),
                &settings.endings,
            ),
            symbols: symbols.into_iter().filter(|(symbol, _)| !symbol.is_empty()).collect(),
            schedule: settings.schedule_words.iter().map(|word| fold(word)).collect(),
            labels: labels
                .iter()
                .flat_map(|(list, part)| list.iter().map(|label| (fold(label), *part)))
                .collect(),
            phase_words: settings
                .phase_words
                .iter()
                .chain(&settings.step_words)
                .map(|word| word.to_lowercase())
                .collect(),
        }
    }

    /// The rank of the phase word that starts the text, and what follows it.
    pub fn phase_word<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        self.phase_words.iter().enumerate().find_map(|(rank, word)| {
            let rest = strip_word(text, word)?;
            let rest = rest.strip_prefix(['s', 'S']).unwrap_or(rest);
            // Scripts without letter case have no spaces between words either.
            (!rest.starts_with(has_case)).then_some((rank, rest))
        })
    }

    pub fn mentions_phases(&self, text: &str) -> bool {
        fold(text).split(' ').any(|word| self.phase_word(word).is_some_and(|(rank, _)| self.is_strong(rank)))
    }

    /// Whether the word of this rank is one of `phase_words` rather than `step_words`.
    pub fn is_strong(&self, rank: usize) -> bool {
        rank < self.settings.phase_words.len()
    }

    /// Whether the word of this rank is "phase" in some language, and not a milestone, a wave or the like.
    pub fn is_phase_itself(&self, rank: usize) -> bool {
        self.is_strong(rank) && !self.settings.span_words.contains(&self.settings.phase_words[rank])
    }

    /// Whether a title says that what follows is for later, or for never, or a line says so of itself in brackets.
    pub fn puts_off(&self, title: &str) -> bool {
        let deferred = &self.settings.labels.deferred;
        let bare = title.trim_matches(|c: char| matches!(c, '*' | '_' | '.' | ':' | ' '));
        let last = bare
            .strip_suffix([')', ']', '）'])
            .and_then(|rest| rest.rsplit_once(['(', '[', '（']))
            .map(|(_, remark)| remark);
        let first = bare
            .strip_prefix(['(', '[', '（'])
            .and_then(|rest| rest.split_once([')', ']', '）']))
            .map(|(remark, _)| remark);
        let opening =
            bare.split(['(', '（', '—', '–']).next().and_then(|opening| opening.split(" - ").next());
        let is_remark = |remark: &str| {
            self.is_titled(remark.split([',', ';', ':', '—', '–']).next().unwrap_or_default(), deferred)
        };
        opening.is_some_and(|opening| self.is_titled(opening, deferred))
            || first.into_iter().chain(last).any(is_remark)
    }

    /// Whether a title is one of the phrases, but for numbers, a closing bracket and words such as "key".
    pub fn is_titled(&self, title: &str, phrases: &[String]) -> bool {
        let title = title
            .split(['(', '（'])
            .next()
            .filter(|title| title.len() <= LONGEST_LABEL_BYTES)
            .unwrap_or_default();
        let said = format!(" {} ", fold(title));
        let is_filler = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || self.settings.labels.fillers.iter().chain(phrases).any(|filler| filler == word)
                || self.phase_word(word).is_some_and(|(_, rest)| rest.is_empty())
        };
        let mut rests = phrases
            .iter()
            .filter(|phrase| said.contains(phrase.as_str()))
            .filter_map(|phrase| said.split_once(&format!(" {phrase} ")));
        rests.any(|(before, after)| before.split_whitespace().chain(after.split_whitespace()).all(is_filler))
    }

    /// The least done of the status symbols in the text.
    pub fn symbol(&self, text: &str) -> Option<Mark> {
        let present = self.symbols.iter().filter(|(symbol, _)| text.contains(symbol));
        present.map(|(_, mark)| *mark).min()
    }

    /// The mark of a text that is exactly one of the configured words or symbols.
    pub fn phrase(&self, text: &str) -> Option<Mark> {
        let folded = fold(text);
        if folded.is_empty() { self.symbol(text) } else { self.phrases.get(&folded).copied() }
    }

    /// The mark of a text that is only a status, such as "(done in May)" but not "(complete rewrite)".
    pub fn remark(&self, text: &str) -> Option<Mark> {
        let (clause, symbol) = (self.clause(text), self.symbol(text));
        let shouted = clause.starts_with_mark
            && fold(text)
                .split(' ')
                .next()
                .is_some_and(|word| text.contains(&word.to_uppercase()) && text.contains(char::is_lowercase));
        let spoken = clause.mark.filter(|_| !clause.has_other_words || symbol.is_some() || shouted);
        combine(symbol, spoken)
    }

    /// The mark of a text that is known to be a status. Free text is not done.
    pub fn status(&self, text: &str) -> Mark {
        self.worded_status(text).unwrap_or(Mark::Open)
    }

    pub fn worded_status(&self, text: &str) -> Option<Mark> {
        let (clause, symbol) = (self.clause(text), self.symbol(text));
        let spoken = clause.mark.filter(|&mark| mark != Mark::Done || clause.starts_with_mark);
        combine(symbol, spoken)
    }

    /// The mark of a heading such as "Completed phases", which holds for all below it.
    pub fn group(&self, heading: &str) -> Option<Mark> {
        let folded = fold(heading);
        let rest: Vec<&str> = folded.split(' ').filter(|word| self.phase_word(word).is_none()).collect();
        let clause = self.clause(&rest.join(" "));
        combine(self.symbol(heading), Some(clause.mark.filter(|_| !clause.has_other_words)?))
    }

    pub fn is_schedule(&self, text: &str) -> bool {
        let clause = self.clause(text);
        clause.has_schedule && !clause.has_other_words
    }

    /// The part that a line such as `**Goal:** ...` or `Tasks` introduces, and the rest of the line.
    pub fn label<'t>(&self, text: &'t str) -> Option<(PhasePart, &'t str)> {
        let (label, rest) = text.split_once([':', '：']).unwrap_or((text, ""));
        let bare = label.split(['(', '（']).next().filter(|bare| bare.len() <= LONGEST_LABEL_BYTES)?;
        let part =
            *self.labels.get(fold(bare).trim_start_matches(|c: char| c.is_ascii_digit() || c == ' '))?;
        let left_open = label.matches("**").count() % 2 == 1 || label.matches("__").count() % 2 == 1;
        let rest = if left_open { rest.trim_start_matches(['*', '_']) } else { rest };
        // In "Status (done):" the brackets hold the value.
        let in_brackets = part == PhasePart::Status && self.remark(&label[bare.len()..]).is_some();
        Some((part, if in_brackets { &label[bare.len()..] } else { rest.trim() }))
    }

    fn clause(&self, text: &str) -> Clause {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let ends = text.split([',', ';', '，', '—', '–', '|', '(', '（', ':']).next().unwrap_or_default();
        let first = ends.split(" - ").next().and_then(|first| first.split(". ").next()).unwrap_or_default();
        let folded = fold(first);
        let words: Vec<&str> = folded.split_whitespace().collect();
        let mut clause = Clause { mark: fraction(first), ..Clause::default() };
        clause.starts_with_mark = clause.mark.is_some();
        let mut at = 0;
        while at < words.len() {
            let phrase =
                |length: usize| Some((*self.phrases.get(&words.get(at..at + length)?.join(" "))?, length));
            if let Some((mark, length)) = (1..=LONGEST_PHRASE).rev().find_map(phrase) {
                clause.starts_with_mark |= !clause.has_other_words;
                clause.mark = Some(clause.mark.map_or(mark, |earlier| earlier.min(mark)));
                at += length;
                continue;
            }
            let unit = words[at].trim_start_matches(|c: char| c.is_ascii_digit());
            let is_year = unit.is_empty() && words[at].len() == 4;
            clause.has_schedule |= is_year || self.schedule.contains(unit);
            clause.has_other_words |= !unit.is_empty() && !self.schedule.contains(unit);
            at += 1;
        }
        clause
    }
}

/// With each phrase also in the other genders and numbers of its last word. A phrase that is listed keeps its mark.
fn inflected(mut phrases: FxHashMap<String, Mark>, endings: &[Vec<String>]) -> FxHashMap<String, Mark> {
    let mut forms = Vec::new();
    for (phrase, mark) in &phrases {
        for group in endings {
            let stem = group
                .first()
                .and_then(|ending| phrase.strip_suffix(ending.as_str()))
                .filter(|stem| stem.len() > 2);
            forms.extend(
                stem.into_iter()
                    .flat_map(|stem| group.iter().map(move |ending| (format!("{stem}{ending}"), *mark))),
            );
        }
    }
    for (form, mark) in forms {
        phrases.entry(form).or_insert(mark);
    }
    phrases
}

/// Words say more than a symbol does, but it takes both to be done.
fn combine(symbol: Option<Mark>, spoken: Option<Mark>) -> Option<Mark> {
    match spoken {
        Some(Mark::Done) | None => symbol.or(spoken),
        Some(_) => spoken,
    }
}

/// The mark of "80%" or "3/5".
fn fraction(text: &str) -> Option<Mark> {
    let marks = text.split_whitespace().filter_map(|word| {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric() && c != '%');
        let (part, whole) =
            word.strip_suffix('%').map(|part| (part, "100")).or_else(|| word.split_once('/'))?;
        let (part, whole) =
            (part.parse::<f32>().ok()?, whole.parse::<f32>().ok().filter(|whole| *whole < 1000.0)?);
        if part < whole { Some(Mark::Open) } else { word.starts_with("100%").then_some(Mark::Done) }
    });
    marks.min()
}

pub fn has_case(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// What follows `word`, which is in lower case, if the text starts with it in any case.
pub fn strip_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let mut rest = text.chars();
    let lower = |c: char| if c.is_ascii() { Some(c.to_ascii_lowercase()) } else { c.to_lowercase().next() };
    word.chars().all(|wanted| rest.next().and_then(lower) == Some(wanted)).then_some(rest.as_str())
}

/// The words of a text, in lower case and with single spaces.
pub fn fold(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}
