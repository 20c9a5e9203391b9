//! The words by which a task's sentence is read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How to tell the files that a task is to write from those that it only speaks of. Write words in lower case.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TaskWords {
    /// Verbs that ask for a new file.
    pub creates: Vec<String>,
    /// Verbs that ask for a change to a file.
    pub changes: Vec<String>,
    /// Verbs of `creates` that may also put something new into an old file.
    pub adds: Vec<String>,
    /// Verbs that take the file to be there already.
    pub revises: Vec<String>,
    /// Verbs of a task that looks at files, and need change none.
    pub inspects: Vec<String>,
    /// Verbs of a task that runs something, and names no file to write.
    pub runs: Vec<String>,
    /// Verbs whose object is gone afterwards.
    pub removes: Vec<String>,
    /// Verbs whose object may be gone afterwards, while its destination is there.
    pub moves: Vec<String>,
    /// Verbs that say what the finished program does with a file.
    pub transfers: Vec<String>,
    /// Words before the place where the work goes.
    pub places: Vec<String>,
    /// Words before the place that something is taken from.
    pub origins: Vec<String>,
    /// Words before a file that is only referred to.
    pub references: Vec<String>,
    /// Words that make the rest of a clause a condition, an example or a denial.
    pub doubts: Vec<String>,
    /// Words that forbid what follows them.
    pub denials: Vec<String>,
    /// Words of a task whose file may need no change.
    pub hedges: Vec<String>,
    /// Words between two files of which one will do.
    pub choices: Vec<String>,
    /// Words that carry on a list of files.
    pub joiners: Vec<String>,
    /// Words that are passed over.
    pub fillers: Vec<String>,
    /// Words of a task that only makes folders, which git does not keep.
    pub folders: Vec<String>,
    /// Words after a file's name that make it a kind of file, which the program deals with.
    pub handlers: Vec<String>,
    /// Remarks that say that a ticked task was not done after all.
    pub withdrawals: Vec<String>,
    /// Remarks that say that a listed file is gone.
    pub removals: Vec<String>,
    /// Words before a test or a command that is the task's check.
    pub proves: Vec<String>,
    /// Words that may stand between those and the check.
    pub means: Vec<String>,
    /// Words after a test or a command that is the task's check.
    pub passes: Vec<String>,
    /// Words of a task whose check is meant to fail.
    pub failures: Vec<String>,
    /// The programs that a sentence may name as a check.
    pub programs: Vec<String>,
    /// Programs whose status is a verdict whatever their arguments, where a criterion is only a command.
    pub testers: Vec<String>,
    /// Words that make such a command a check.
    pub checks: Vec<String>,
    /// Words of a command that changes something, waits or needs a service. It is never taken as a check.
    pub effects: Vec<String>,
    /// Names, without extension, of files that hand on what others define.
    pub front_files: Vec<String>,
    /// Words of a task that asks only for the outline of a file, so that a stub will do.
    pub sketches: Vec<String>,
    /// Words of a task that may ask for a file with only a comment in it.
    pub remarks: Vec<String>,
    /// Names, without extension, that many folders have a file of.
    pub common_names: Vec<String>,
    /// Words that make a path or a task a test's.
    pub test_marks: Vec<String>,
    /// Functions whose first argument is the title of a test.
    pub test_openers: Vec<String>,
    /// Keywords that a definition's name follows.
    pub definers: Vec<String>,
    /// Groups of files that do one job, each by the start of its name.
    pub stand_ins: Vec<Vec<String>>,
    /// Groups of extensions of which a plan may name one and the code have another.
    pub kindred_extensions: Vec<Vec<String>>,
    /// Words with which a README speaks of its reader's files, or of those that a program makes.
    pub readers: Vec<String>,
    /// Folders under which a code span without an extension, such as `packages/core`, is a folder.
    pub package_folders: Vec<String>,
    /// Parts of a path that stand for something else. Letter case counts.
    pub placeholders: Vec<String>,
    /// Files whose names start with their only dot.
    pub dot_files: Vec<String>,
    /// Extensions of pages.
    pub document_extensions: Vec<String>,
    /// Extensions of settings, which a criterion may be about.
    pub setting_extensions: Vec<String>,
    /// Extensions of source code, which is the project's own wherever a task names it.
    pub source_extensions: Vec<String>,
}
