//! One thing that rules examine. It is read, scanned and parsed at most once, and only if a rule asks.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::code::{Hits, Sought};
use super::form::Form;
use crate::code::{Language, TooComplex};
use crate::document::{Document, Format};
use crate::engine::comments::Comments;
use crate::engine::file_object::FileObject;
use crate::engine::open_files::OpenFile;
use crate::engine::reader::FileReader;
use crate::engine::scope::Locals;
use crate::engine::shared::Shared;
use crate::engine::{contents, documents};
use crate::pattern::{Candidates, Scanner};
use crate::repo::{Entry, Kind, Listing, lfs};
use crate::template::Value;
use crate::text;

pub(super) enum SubjectKind<'a> {
    Repository,
    /// With no position, the root directory.
    Path(&'a Arc<Listing>, Option<usize>),
    /// A commit or a call.
    Record {
        label: Option<String>,
        variables: Locals,
        text: &'a str,
    },
    /// A command's output, with the variables of the subject that it ran for.
    Printed {
        scope: &'a Value,
        text: &'a str,
    },
}

/// Why a rule got no further with a subject.
#[derive(Debug, Clone)]
pub(super) enum Fault {
    /// The document does not parse, which is a finding.
    Syntax {
        message: String,
        offset: usize,
    },
    /// The file is past a limit. The text completes "not examined: ...".
    OverLimit(String),
    LfsPointer,
    Unchecked(String),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Unchecked(message)
    }
}

/// The contents of a text file.
pub(super) struct Body<'a> {
    pub raw: &'a [u8],
    /// Without a byte-order mark, and UTF-8 unless the file is in a legacy encoding.
    pub bytes: &'a [u8],
    text: OnceCell<Cow<'a, str>>,
    candidates: OnceCell<Candidates<'a>>,
}

impl Body<'_> {
    pub fn text(&self) -> &str {
        self.text.get_or_init(|| text::decode_unmarked(self.bytes))
    }
}

pub(super) struct Parsed {
    pub format: Format,
    pub document: Document,
}

/// Memory that outlives one subject.
#[derive(Default)]
pub(super) struct Buffers {
    pub reader: FileReader,
    shared: Option<Arc<OpenFile>>,
    transcoded: Vec<u8>,
}

type Parsing = Result<Rc<Parsed>, Fault>;

pub(super) struct Subject<'a> {
    pub shared: &'a Shared,
    pub kind: SubjectKind<'a>,
    scanner: &'a Scanner,
    /// The rules on code that select it, which share one parse.
    code_rules: &'a [&'a Form<'a>],
    code: OnceCell<Result<Hits, TooComplex>>,
    buffers: Cell<Option<&'a mut Buffers>>,
    raw: Cell<Option<&'a [u8]>>,
    body: OnceCell<Result<Option<Body<'a>>, Fault>>,
    parsed: RefCell<Vec<(Format, Parsing)>>,
    path: OnceCell<Option<Arc<str>>>,
    file: OnceCell<Value>,
    comments: OnceCell<Arc<Comments>>,
    /// Present once expressions may ask for its contents too.
    shared_file: OnceCell<Arc<OpenFile>>,
}

impl<'a> Subject<'a> {
    pub fn new(
        shared: &'a Shared,
        kind: SubjectKind<'a>,
        scanner: &'a Scanner,
        code_rules: &'a [&'a Form<'a>],
        buffers: &'a mut Buffers,
    ) -> Self {
        let (body, path, file) = (OnceCell::new(), OnceCell::new(), OnceCell::new());
        Self {
            shared,
            kind,
            scanner,
            code_rules,
            code: OnceCell::new(),
            buffers: Cell::new(Some(buffers)),
            raw: Cell::new(None),
            body,
            parsed: RefCell::default(),
            path,
            file,
            comments: OnceCell::new(),
            shared_file: OnceCell::new(),
        }
    }

    pub fn entry(&self) -> Option<&'a Entry> {
        match self.kind {
            SubjectKind::Path(listing, index) => Some(&listing.entries[index?]),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&'a str> {
        match self.kind {
            SubjectKind::Path(..) => Some(self.entry().map_or(".", |entry| &entry.path)),
            SubjectKind::Printed { .. } => Some("stdout"),
            SubjectKind::Repository | SubjectKind::Record { .. } => None,
        }
    }

    /// The path, shared by all of this subject's findings.
    pub fn shared_path(&self) -> Option<Arc<str>> {
        self.path.get_or_init(|| self.path().map(Into::into)).clone()
    }

    pub fn file(&self) -> Value {
        let SubjectKind::Path(listing, index) = self.kind else { return Value::UNDEFINED };
        self.file.get_or_init(|| FileObject::value(&self.shared.files, listing, index)).clone()
    }

    /// By its name alone.
    pub fn would_be_text(&self) -> bool {
        let path = self.path().unwrap_or_default();
        contents::is_named_as_text(path, &[]) || self.shared.graph.reach.format_of(path).is_some()
    }

    /// Has checks, `file` and `read()` use one reading of the file from now on.
    pub fn share(&self) {
        let Some(entry) = self.entry().filter(|entry| entry.kind == Kind::File) else { return };
        self.shared_file.get_or_init(|| {
            let file = self.shared.files.open.hold(&entry.path);
            if let Some(raw) = self.raw.get() {
                file.offer(raw);
            }
            file
        });
    }

    /// `None` unless its text has been read already.
    pub fn comments(&self) -> Option<Arc<Comments>> {
        let body = self.body.get()?.as_ref().ok()?.as_ref()?;
        Some(self.comments.get_or_init(|| Arc::new(Comments::of(body.bytes))).clone())
    }

    /// `None` for what has no text: a binary file, a link or a directory.
    #[inline]
    pub fn body(&self) -> Result<Option<&Body<'a>>, Fault> {
        self.body.get_or_init(|| self.read()).as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    fn read(&self) -> Result<Option<Body<'a>>, Fault> {
        let body = |raw, bytes| Some(Body { raw, bytes, text: OnceCell::new(), candidates: OnceCell::new() });
        if let SubjectKind::Record { text, .. } | SubjectKind::Printed { text, .. } = self.kind {
            return Ok(body(text.as_bytes(), text.as_bytes()));
        }
        let file = self.entry().filter(|entry| entry.kind == Kind::File);
        let (Some(entry), Some(Buffers { reader, shared, transcoded })) = (file, self.buffers.take()) else {
            return Ok(None);
        };
        let repo = &self.shared.files.repo;
        let raw = match self.shared_file.get() {
            Some(file) => shared.insert(file.clone()).bytes(repo, entry).map_err(unreadable)?,
            None => reader.read(repo, entry).map_err(|error| unreadable(&error))?,
        };
        self.raw.set(Some(raw));
        if lfs::is_pointer(raw) {
            return Err(Fault::LfsPointer);
        }
        Ok(contents::searchable(&entry.path, raw).and_then(|bytes| match bytes {
            Cow::Borrowed(bytes) => body(raw, bytes),
            Cow::Owned(bytes) => {
                *transcoded = bytes;
                body(raw, transcoded)
            }
        }))
    }

    /// False only if the pattern in this slot of the scanner cannot match.
    #[inline]
    pub fn may_match(&self, body: &Body<'a>, slot: usize) -> bool {
        self.candidates(body).may_match(slot)
    }

    /// Where in the text the pattern in this slot can begin to match, if that is known.
    pub fn starts(&self, body: &Body<'a>, slot: usize) -> Option<Vec<usize>> {
        // Decoding a legacy encoding moves every offset.
        self.candidates(body).starts(slot).filter(|_| std::ptr::eq(body.text().as_bytes(), body.bytes))
    }

    #[inline]
    fn candidates<'b>(&self, body: &'b Body<'a>) -> &'b Candidates<'a> {
        body.candidates.get_or_init(|| self.scanner.scan(body.bytes))
    }

    /// `None` if the file lacks what the rule's pattern needs, or is in no language that the pattern is code in.
    pub fn code(&self, form: &Form) -> Result<Option<(&Body<'a>, &Hits)>, Fault> {
        let Some(language) = self.path().and_then(Language::of_path) else { return Ok(None) };
        if !form.code().is_some_and(|query| query.pattern.applies_to(language)) {
            return Ok(None);
        }
        let Some(body) = self.body()? else { return Ok(None) };
        let may_match = |form: &Form| {
            form.code().is_some_and(|query| {
                (!query.languages.contains(&language) || self.may_match(body, form.slot))
                    && query.pattern.may_match(language, body.text())
            })
        };
        if !may_match(form) {
            return Ok(None);
        }
        let hits = self.code.get_or_init(|| {
            let candidates =
                self.code_rules.iter().filter(|other| other.slot == form.slot || may_match(other));
            let sought = candidates.filter_map(|form| {
                Some(Sought {
                    slot: form.slot,
                    pattern: &form.code()?.pattern,
                    wants_value: form.rule.wants.value,
                })
            });
            Hits::find(language, body.text(), &sought.collect::<Vec<_>>())
        });
        hits.as_ref().map(|hits| Some((body, hits))).map_err(|limit| Fault::OverLimit(limit.to_string()))
    }

    /// `None` for a link or a directory.
    pub fn documents(&self, read_as: Option<Format>) -> Result<Option<Rc<Parsed>>, Fault> {
        let is_file = self.entry().is_some_and(|entry| entry.kind == Kind::File);
        if !is_file && !matches!(self.kind, SubjectKind::Printed { .. }) {
            return Ok(None);
        }
        let format =
            read_as.or_else(|| self.shared.graph.reach.format_of(self.path()?)).ok_or_else(no_reader)?;
        if let Some((_, parsed)) = self.parsed.borrow().iter().find(|(known, _)| *known == format) {
            return parsed.clone().map(Some);
        }
        let parsed = self.parse(format);
        self.parsed.borrow_mut().push((format, parsed.clone()));
        parsed.map(Some)
    }

    fn parse(&self, format: Format) -> Parsing {
        let not_text =
            || Fault::Syntax { message: "the file is not text; save it as UTF-8".to_owned(), offset: 0 };
        refuse_huge_document(self.body()?.map_or(0, |body| body.bytes.len())).map_err(Fault::OverLimit)?;
        let document = documents::read(
            self.shared,
            format,
            self.body()?.filter(|body| !text::is_binary(body.raw)).ok_or_else(not_text)?.text(),
        )
        .map_err(|error| Fault::Syntax {
            message: format!(
                "{} does not parse: {}",
                if self.entry().is_some() { "the file" } else { "it" },
                error.message
            ),
            offset: error.offset,
        })?;
        Ok(Rc::new(Parsed { format, document }))
    }
}

fn unreadable(error: &std::io::Error) -> Fault {
    match error.kind() {
        std::io::ErrorKind::FileTooLarge => Fault::OverLimit(error.to_string()),
        _ => Fault::Unchecked(format!("cannot read the file: {error}")),
    }
}

pub fn no_reader() -> String {
    "no reader is known for this file; give the rule `read_as`, or add its name to `formats`".to_owned()
}

pub fn refuse_huge_document(bytes: usize) -> Result<(), String> {
    const MAX_MIB: usize = 24;
    if bytes > MAX_MIB << 20 {
        return Err(format!("it is larger than the limit of {MAX_MIB} MiB for a document"));
    }
    Ok(())
}
