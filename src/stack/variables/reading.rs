//! Applies the readers of a language to one syntax tree.

use heck::ToShoutySnakeCase;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Need, Outcome, Unset, is_empty};
use super::names::{self, Naming};
use super::syntax::{self, Call, keyword_in, literal_in, text_of};
use super::table::{EnvReader, Idioms, NameCase, WhenUnset};
use crate::code::{CodeMatch, Language, SourceFile, SyntaxNode};
use crate::stack::TablePattern;

/// How much of the line before a read is kept as its `lead`.
const LEAD_BYTES: usize = 60;

/// One place where code reads a variable.
#[derive(Debug, Clone)]
pub struct Read {
    pub naming: Naming,
    /// Another name that serves as well.
    pub synonym: Option<String>,
    pub bytes: std::ops::Range<usize>,
    pub line: u32,
    pub outcome: Outcome,
    /// The text before it, which may show that it is a secret.
    pub lead: String,
    pub is_declaration: bool,
    /// The reader also reads other things, so a name that cannot be told is no cause for doubt.
    pub is_uncertain: bool,
}

/// What a reader learns from the text of a file, before any parsing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setting {
    pub objects: FxHashSet<String>,
    pub prefix: Option<String>,
    /// The prefix of the names in each type.
    pub nested: FxHashMap<String, String>,
    /// Whether the reader's `with` and `without` match.
    is_invited: bool,
    is_barred: bool,
}

/// A reader that may find something in a file.
pub struct ActiveReader<'a> {
    reader: &'a EnvReader,
    setting: Setting,
    /// The argument that is the name.
    position: usize,
}

fn holds(pattern: &Option<TablePattern>, text: &str) -> Option<bool> {
    pattern.as_ref().map(|pattern| pattern.is_in(text))
}

impl Setting {
    /// Adds what a later file says.
    pub fn absorb(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.nested.extend(other.nested);
        self.prefix = self.prefix.take().or(other.prefix);
        self.is_invited |= other.is_invited;
        self.is_barred |= other.is_barred;
    }

    pub fn of(reader: &EnvReader, text: &str) -> Self {
        let objects = reader.objects.iter().flat_map(|pattern| pattern.groups(text));
        let nestings = reader.nesting.iter().flat_map(|pattern| pattern.groups(text));
        Self {
            is_invited: reader.with_anywhere && holds(&reader.with, text) == Some(true),
            is_barred: reader.with_anywhere && holds(&reader.without, text) == Some(true),
            nested: nestings
                .filter_map(|groups| {
                    Some((groups.named("owner")?.1.to_owned(), groups.named("prefix")?.1.to_owned()))
                })
                .collect(),
            objects: objects.filter_map(|groups| groups.first()).map(str::to_owned).collect(),
            prefix: reader.prefix.as_ref().and_then(|pattern| pattern.capture(text)).map(str::to_owned),
        }
    }
}

impl<'a> ActiveReader<'a> {
    /// `elsewhere` is what other files say, for a reader that looks across files.
    pub fn on(
        reader: &'a EnvReader,
        language: Language,
        text: &str,
        elsewhere: Option<&Setting>,
    ) -> Option<Self> {
        let is_admitted = if reader.with_anywhere {
            elsewhere.is_some_and(|all| all.is_invited && !all.is_barred)
        } else {
            holds(&reader.with, text) != Some(false) && holds(&reader.without, text) != Some(true)
        };
        if !is_admitted {
            return None;
        }
        let mut setting = Setting::of(reader, text);
        if let Some(elsewhere) = elsewhere {
            setting.objects.extend(elsewhere.objects.iter().filter(|name| text.contains(*name)).cloned());
            setting.nested.extend(elsewhere.nested.clone());
            setting.prefix = setting.prefix.or_else(|| elsewhere.prefix.clone());
        }
        let may_match = (reader.objects.is_empty() || !setting.objects.is_empty())
            && (holds(&reader.call, text) == Some(true)
                || reader.code.iter().any(|code| code.may_match(language, text)));
        may_match.then_some(Self { reader, setting, position: 0 })
    }

    #[must_use]
    pub fn naming_at(self, position: usize) -> Self {
        Self { position, ..self }
    }
}

/// Where two readers find the same code, the earlier stands.
pub fn reads_in<'a>(file: &'a SourceFile, readers: &[ActiveReader], idioms: &'a Idioms) -> Vec<Read> {
    let patterns: Vec<_> = readers.iter().flat_map(|active| &active.reader.code).collect();
    let mut matches = file.find_each(&patterns).into_iter();
    let wants_calls = readers.iter().any(|active| active.reader.call.is_some());
    let calls: Vec<(String, Call)> = if wants_calls {
        file.root().dfs().filter_map(|node| Call::of(&node)).map(|call| (call.callee(), call)).collect()
    } else {
        Vec::new()
    };
    let (mut reads, mut seen) = (Vec::new(), FxHashSet::default());
    for active in readers {
        let called = calls
            .iter()
            .filter(|(callee, _)| active.is_called(callee))
            .map(|(_, call)| active.site_of_call(call));
        let matched = matches
            .by_ref()
            .take(active.reader.code.len())
            .flatten()
            .map(|found| active.site_of_match(&found));
        let found =
            called.chain(matched).flatten().filter_map(|site| active.read(&site, file.text(), idioms));
        reads.extend(found.filter(|read| seen.insert(read.bytes.clone())));
    }
    reads.sort_by_key(|read| read.bytes.start);
    reads
}

pub fn lead_of(text: &str, start: usize) -> &str {
    let before = &text[text.ceil_char_boundary(start.saturating_sub(LEAD_BYTES))..start];
    before.rsplit(['\n', ';']).next().unwrap_or_default()
}

/// The parts of the code that a reader found.
struct Site<'a> {
    node: SyntaxNode<'a>,
    name: Option<Naming>,
    fallback: Option<(SyntaxNode<'a>, &'a str)>,
    scope: Option<&'a str>,
    owner: Option<&'a str>,
}

impl ActiveReader<'_> {
    fn is_called(&self, callee: &str) -> bool {
        let receiver = callee.rsplit_once('.').map_or(callee, |(receiver, _)| receiver);
        (self.reader.objects.is_empty() || self.setting.objects.contains(receiver))
            && self.reader.call.as_ref().is_some_and(|pattern| pattern.is_all_of(callee))
    }

    fn site_of_call<'a>(&self, call: &Call<'a>) -> Option<Site<'a>> {
        let arguments = call.arguments();
        let (name, rest) = match &self.reader.variable {
            Some(_) if arguments.first().is_some_and(|first| keyword_in(text_of(first)).is_none()) => {
                return None;
            }
            Some(variable) => (Naming::Written(vec![variable.clone()]), &arguments[..]),
            None => {
                let (name, rest) = arguments.get(self.position..)?.split_first()?;
                // `getenv(key="NAME")`
                let name = if keyword_in(text_of(name)).is_some() {
                    syntax::parts(name).pop()?
                } else {
                    name.clone()
                };
                (names::naming(&name), if self.reader.no_fallback { &[] } else { rest })
            }
        };
        let fallback =
            rest.iter().chain(&call.block()).find_map(|argument| match keyword_in(text_of(argument)) {
                Some((keyword, value)) => keyword.starts_with("default").then(|| (argument.clone(), value)),
                None => Some((argument.clone(), text_of(argument))),
            });
        Some(Site { node: call.node.clone(), name: Some(name), fallback, scope: None, owner: None })
    }

    fn site_of_match<'a>(&self, found: &CodeMatch<'a>) -> Option<Site<'a>> {
        let is_of_object = found.text_of("OBJECT").is_none_or(|object| self.setting.objects.contains(object));
        // `process.env.hasOwnProperty(..)`
        let is_called = syntax::after(found.node()).is_some_and(|next| syntax::is_argument_list(&next));
        let key = found
            .text_of("KEY")
            .map(|key| Naming::Written(vec![syntax::string_in(key).unwrap_or(key).to_owned()]));
        (is_of_object && !is_called).then(|| Site {
            node: found.node().clone(),
            name: key.or_else(|| found.get("NAME").map(names::naming)),
            fallback: found.get("DEFAULT").map(|node| (node.clone(), text_of(node))),
            scope: found.text_of("SCOPE"),
            owner: found.text_of("OWNER"),
        })
    }

    fn read<'a>(&self, site: &Site<'a>, text: &str, idioms: &'a Idioms) -> Option<Read> {
        let reader = self.reader;
        let declaration = syntax::declaration_of(&site.node);
        if reader.only.as_ref().is_some_and(|only| !only.is_in(&declaration)) {
            return None;
        }
        let captured =
            |pattern: &Option<TablePattern>| Some(pattern.as_ref()?.capture(&declaration)?.to_owned());
        let own =
            captured(&reader.name).map(|name| Naming::Written(vec![name])).or_else(|| site.name.clone());
        let (naming, synonym) = match (captured(&reader.alias), own) {
            (Some(alias), _) => (Naming::Written(vec![self.cased(&alias)]), None),
            (None, Some(Naming::Written(names))) => {
                let names: Vec<String> = names
                    .into_iter()
                    .filter(|name| !reader.upper_only || names::is_upper_case_name(name))
                    .collect();
                let synonym =
                    if reader.prefix_optional { names.first().map(|name| self.cased(name)) } else { None };
                let prefix = self.prefix(site);
                (
                    Naming::Written(names.iter().map(|name| prefix.clone() + &self.cased(name)).collect()),
                    synonym,
                )
            }
            (None, other) => (other?, None),
        };
        if matches!(&naming, Naming::Written(names) if names.is_empty()) {
            return None;
        }
        let is_parameter = matches!(naming, Naming::Parameter { .. });
        Some(Read {
            outcome: self.outcome(site, &declaration, is_parameter, idioms),
            naming,
            synonym,
            bytes: site.node.range(),
            line: syntax::line_of(&site.node),
            lead: if reader.declares {
                declaration
            } else {
                lead_of(text, site.node.range().start).to_owned()
            },
            is_declaration: reader.declares,
            is_uncertain: reader.upper_only,
        })
    }

    fn cased(&self, name: &str) -> String {
        let separator = &self.reader.separator;
        let name = if separator.is_empty() { name.to_owned() } else { name.replace(['.', '-'], separator) };
        match self.reader.case {
            Some(NameCase::Upper) => name.to_uppercase(),
            Some(NameCase::ScreamingSnake) => name.to_shouty_snake_case(),
            None => name,
        }
    }

    fn prefix(&self, site: &Site) -> String {
        let reader = self.reader;
        let own = match (site.scope, &reader.prefix) {
            (Some(scope), Some(pattern)) => pattern.capture(scope),
            _ => self.setting.prefix.as_deref(),
        };
        let parts = [own, site.owner.and_then(|owner| self.setting.nested.get(owner)).map(String::as_str)];
        parts
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .map(|part| self.cased(part) + &reader.separator)
            .collect()
    }

    fn outcome<'a>(
        &self,
        site: &Site<'a>,
        declaration: &str,
        is_parameter: bool,
        idioms: &'a Idioms,
    ) -> Outcome {
        let (reader, flow) = (self.reader, Flow::new(idioms, &site.node));
        let says = |pattern: &Option<TablePattern>| {
            pattern.as_ref().is_some_and(|pattern| pattern.is_in(declaration))
        };
        if let Some(groups) = reader.default.as_ref().and_then(|pattern| pattern.groups(declaration).next()) {
            let default =
                groups.named("text").map(|(_, text)| text.to_owned()).or_else(|| literal_in(groups.first()?));
            return Outcome { need: Need::Optional, default };
        } else if says(&reader.required) {
            return Need::Used.into();
        } else if says(&reader.optional) {
            return Need::Optional.into();
        }
        let followed = match reader.unset {
            WhenUnset::Fails => flow.follow_error(&site.node),
            WhenUnset::Empty | WhenUnset::Expected => flow.follow(&site.node, Unset::Nothing),
            WhenUnset::Sets => return Need::Written.into(),
            WhenUnset::No => flow.follow(&site.node, Unset::Answer(false)),
            WhenUnset::Yes => flow.follow(&site.node, Unset::Answer(true)),
        };
        match &site.fallback {
            // A helper hands on its caller's fallback, and an empty one changes nothing.
            Some((_, value)) if followed.need == Need::Demanded && (is_parameter || is_empty(value)) => {
                followed
            }
            Some((node, value)) => Outcome { default: literal_in(value), ..flow.falling_back(node) },
            None if reader.unset == WhenUnset::Expected && followed.need == Need::Used => {
                Need::Optional.into()
            }
            None => followed,
        }
    }
}
