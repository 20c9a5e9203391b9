//! A command's `measure` and `expect`: numbers read from what it printed.

use indexmap::IndexMap;

use super::scope;
use crate::rules::CommandCheck;
use crate::template::Value;

pub(super) struct Printed<'a> {
    pub stdout: &'a str,
    pub stderr: &'a str,
    pub exit_code: Option<i32>,
    pub reports: Vec<Value>,
}

pub(super) struct Measured {
    /// The subject's variables, with the output and `measures`.
    pub scope: Value,
    pub numbers: Vec<(String, f64)>,
}

impl Measured {
    /// `known` are measures that need no expression.
    pub fn of(
        check: &CommandCheck,
        subject: Value,
        printed: Printed,
        known: &[(&str, u64)],
    ) -> Result<Self, String> {
        let Printed { stdout, stderr, exit_code, reports } = printed;
        let locals = vec![
            ("stdout", stdout.into()),
            ("stderr", stderr.into()),
            ("output", format!("{}\n{stderr}", stdout.trim_end()).into()),
            ("exit_code", exit_code.into()),
            ("reports", reports.into()),
        ];
        let scope = scope::within(subject, locals);
        let mut values = IndexMap::new();
        for (name, expression) in &check.measures {
            let value = expression.eval(scope.clone());
            values.insert(
                name.clone(),
                value.map_err(|cause| format!("the measure `{name}` failed: {cause}"))?,
            );
        }
        values.extend(known.iter().map(|(name, count)| ((*name).to_owned(), Value::from(*count))));
        Ok(Self {
            scope: scope::within(scope, vec![("measures", Value::from_pairs(values.clone()))]),
            numbers: values
                .into_iter()
                .filter_map(|(name, value)| Some((name, f64::try_from(value).ok()?)))
                .collect(),
        })
    }

    /// What to say of a command that exited 0, if its `expect` is false.
    pub fn unmet_expectation(&self, check: &CommandCheck) -> Result<Option<String>, String> {
        let Some(expect) = &check.expect else { return Ok(None) };
        let holds = expect.holds(self.scope.clone()).map_err(|cause| format!("`expect` failed: {cause}"))?;
        Ok((!holds).then(|| format!("exited 0, but `{}` is false", expect.source().trim())))
    }
}

/// Sums the measures of all runs by name.
pub(super) fn totals<'a>(
    numbers: impl Iterator<Item = &'a (String, f64)>,
) -> IndexMap<String, serde_json::Number> {
    let mut totals = IndexMap::<String, f64>::new();
    numbers.for_each(|(name, value)| *totals.entry(name.clone()).or_default() += value);
    let number = |total: f64| {
        if total.fract() == 0.0 { Some((total as i64).into()) } else { serde_json::Number::from_f64(total) }
    };
    totals.into_iter().filter_map(|(name, total)| Some((name, number(total)?))).collect()
}
