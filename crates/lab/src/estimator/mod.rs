//! Turns what was recorded into a figure. It can see RAM, and nothing else.

mod functions;
mod search;
mod summaries;
mod value;

use std::sync::OnceLock;

pub use functions::FUNCTIONS;
pub use search::{BOX_FUNCTIONS, BOX_VARIABLES};
pub use value::{Cell, Miss, Seen, Value};

use crate::experiment::{Experiment, Ran, Run};
use crate::language::{Each, Expr, Form, Operator, Span};
use crate::parallel;

const MOST_ITEMS: usize = 4096;
/// Far below a subpixel.
const ROUNDING: f64 = 1e-9;

pub type Evaluated = Result<Seen, Miss>;

/// Where an expression is worked out: in which run, at which moment, with which variables.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub experiment: &'a Experiment<'a>,
    run: RunOf<'a>,
    /// By default, just after the last tick.
    moment: Option<usize>,
    variables: Option<&'a Variable<'a>>,
}

#[derive(Clone, Copy)]
enum RunOf<'a> {
    /// It is made when something first looks at the game.
    Estimator(&'a OnceLock<Ran>),
    Step(&'a Run),
}

struct Variable<'a> {
    name: &'a str,
    value: Value,
    outer: Option<&'a Variable<'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(experiment: &'a Experiment<'a>, run: &'a OnceLock<Ran>) -> Self {
        Self {
            experiment,
            run: RunOf::Estimator(run),
            moment: None,
            variables: None,
        }
    }

    /// In a run that is under way, with what its steps have set.
    pub fn during(self, run: &'a Run) -> Self {
        self.after(run).at(run.record.now())
    }

    /// In a run, just after its last tick.
    pub fn after(self, run: &'a Run) -> Self {
        Self {
            run: RunOf::Step(run),
            moment: None,
            ..self
        }
    }

    pub fn variable(self, name: &str) -> Option<&'a Value> {
        let mut all = std::iter::successors(self.variables, |variable| variable.outer);
        all.find(|variable| variable.name == name)
            .map(|variable| &variable.value)
    }

    pub fn number(self, expr: &Expr) -> Result<f64, Miss> {
        self.evaluate(expr)?.number(&expr.span)
    }

    pub fn truth(self, expr: &Expr) -> Result<bool, Miss> {
        self.evaluate(expr)?.truth(&expr.span)
    }

    pub fn evaluate(self, expr: &Expr) -> Evaluated {
        match &expr.form {
            Form::Number(number) => Ok(Seen::plain(Value::Number(
                self.experiment.plan.rig.literal(*number),
            ))),
            Form::Truth(truth) => Ok(Seen::plain(Value::Truth(*truth))),
            Form::Name(name) => self.name(name, expr),
            Form::Field(base, field) => self.field(base, field, expr),
            Form::Index(list, index) => {
                let (index, seen) = (self.number(index)?, self.evaluate(list)?);
                let item = items(&seen, &list.span)?
                    .get(index as usize)
                    .filter(|_| index >= 0.0);
                let item = item.ok_or_else(|| {
                    Miss::Absent(expr.span.clone(), "is past the end of the list")
                })?;
                Ok(Seen::derived(item.clone(), &[&seen]))
            }
            Form::Call(name, arguments) => self.call(name.text(), arguments, expr),
            Form::Negative(inner) => {
                let seen = self.evaluate(inner)?;
                Ok(Seen::derived(
                    Value::Number(-seen.number(&inner.span)?),
                    &[&seen],
                ))
            }
            Form::Not(inner) => {
                let seen = self.evaluate(inner)?;
                Ok(Seen::derived(
                    Value::Truth(!seen.truth(&inner.span)?),
                    &[&seen],
                ))
            }
            Form::Binary(operator, left, right) => self.binary(*operator, left, right),
            Form::Where(value, condition) => {
                let held = self.evaluate(condition)?;
                if !held.truth(&condition.span)? {
                    return Err(Miss::Absent(condition.span.clone(), "did not hold"));
                }
                let seen = self.evaluate(value)?;
                Ok(Seen::derived(seen.value.clone(), &[&seen, &held]))
            }
            Form::List(parts) => Ok(list(
                &parts
                    .iter()
                    .map(|part| self.evaluate(part))
                    .collect::<Result<Vec<_>, _>>()?,
            )),
            Form::Range(parts) => {
                let (first, step, count) = self.range(parts)?;
                if count > MOST_ITEMS {
                    return Err(Miss::failed(format!(
                        "`{}` has more than {MOST_ITEMS} values",
                        expr.span.words()
                    )));
                }
                Ok(Seen::plain(Value::List(
                    (0..count)
                        .map(|index| Value::Number(first + step * index as f64))
                        .collect(),
                )))
            }
            Form::Each(each) => Ok(list(&self.each(each)?)),
        }
    }

    /// The place in memory that an expression names.
    pub fn cell(self, expr: &Expr) -> Result<Cell, Miss> {
        let plan = self.experiment.plan;
        if let Some(name) = expr.dotted_name() {
            if let Some(definition) = plan.definition(&name) {
                return self.cell(definition);
            } else if let Some(&value) = plan.rig.values.get(&name) {
                return Ok(Cell::named(&name, value));
            }
        }
        let cell = match &expr.form {
            Form::Field(base, field) => {
                let life = self.living(base)?;
                Cell::field(&plan.rig, self.run()?.record.lives[life].slot, field.text())
            }
            Form::Call(name, arguments) => {
                match (functions::size_of(name.text()), &arguments[..]) {
                    (Some(size), [address]) => Some(Cell::named(
                        "",
                        lockstep_profile::Value::unsigned(
                            functions::address(self.number(address)?),
                            size,
                        ),
                    )),
                    _ => None,
                }
            }
            _ => None,
        };
        cell.ok_or_else(|| {
            Miss::failed(format!("`{}` is not a place in memory", expr.span.words()))
        })
    }

    /// An expression at each observed tick at which it has a value.
    pub fn over_ticks(self, expr: &Expr) -> Result<Vec<(usize, Seen)>, Miss> {
        let record = &self.run()?.record;
        let (mut seen, mut absence) = (
            Vec::new(),
            Miss::Absent(expr.span.clone(), "had no tick to look at"),
        );
        self.experiment.spend(record.ticks() as u64 / 200)?;
        for tick in record.observed_from + 1..=record.ticks() {
            match self.at(2 * tick).evaluate(expr) {
                Ok(value) => seen.push((
                    tick - record.observed_from,
                    Seen {
                        samples: 1,
                        ..value
                    },
                )),
                Err(miss) if miss.is_absence() => absence = miss,
                Err(miss) => return Err(miss),
            }
        }
        if seen.is_empty() {
            Err(absence)
        } else {
            Ok(seen)
        }
    }

    fn at(self, moment: usize) -> Self {
        Self {
            moment: Some(moment),
            ..self
        }
    }

    fn run(self) -> Result<&'a Run, Miss> {
        match self.run {
            RunOf::Step(run) => Ok(run),
            RunOf::Estimator(run) => run
                .get_or_init(|| self.experiment.run(self))
                .as_deref()
                .map_err(Miss::clone),
        }
    }

    fn moment(self) -> Result<usize, Miss> {
        Ok(self.moment.unwrap_or(2 * self.run()?.record.ticks()))
    }

    /// Binds a variable. If the steps use it, the inner scope gets a run of its own.
    fn with<R>(self, name: &str, value: Value, work: impl FnOnce(Scope) -> R) -> R {
        let (variable, run) = (
            Variable {
                name,
                value,
                outer: self.variables,
            },
            OnceLock::new(),
        );
        let mut inner = Scope {
            variables: Some(&variable),
            ..self
        };
        if self.sweeps(name) {
            (inner.run, inner.moment) = (RunOf::Estimator(&run), None);
        }
        work(inner)
    }

    fn sweeps(self, variable: &str) -> bool {
        matches!(self.run, RunOf::Estimator(_)) && self.experiment.plan.is_swept(variable)
    }

    fn name(self, name: &str, expr: &Expr) -> Evaluated {
        let plan = self.experiment.plan;
        if let Some(value) = self.variable(name) {
            return Ok(Seen::plain(value.clone()));
        } else if let Some(definition) = plan.define.get(name) {
            return self.evaluate(definition);
        } else if let Some(definition) = plan
            .rig
            .define
            .get(name)
            .filter(|_| !plan.names_object(name))
        {
            return self.evaluate(definition);
        }
        let run = self.run()?;
        Ok(Seen::plain(match (name, run.names.get(name)) {
            (_, Some(&life)) => Value::Object(life),
            ("player", _) => Value::Object(0),
            ("tick", _) => {
                Value::Number((self.moment()? / 2) as f64 - run.record.observed_from as f64)
            }
            _ if plan.rig.values.contains_key(name) => return self.read(expr),
            _ => return Err(Miss::Absent(expr.span.clone(), "has not been placed")),
        }))
    }

    fn field(self, base: &Expr, field: &Span, expr: &Expr) -> Evaluated {
        if let Some(definition) = expr
            .dotted_name()
            .and_then(|name| self.experiment.plan.definition(&name))
        {
            return self.evaluate(definition);
        } else if !crate::rig::FACTS.contains(&field.text()) {
            return self.read(expr);
        }
        let (record, rig) = (&self.run()?.record, &self.experiment.plan.rig);
        let life = record.lives[self.object(base)?];
        let value = match field.text() {
            "address" => Value::Number(rig.slot_address(life.slot).into()),
            "slot" => Value::Number(life.slot.into()),
            "born" => Value::Number((life.from / 2) as f64 - record.observed_from as f64),
            _ => Value::Truth((life.from..life.until).contains(&self.moment()?)),
        };
        Ok(Seen {
            value,
            samples: 1,
            writer: record.writer(life.from, rig.slot_address(life.slot)),
        })
    }

    fn read(self, expr: &Expr) -> Evaluated {
        let (cell, record, moment) = (self.cell(expr)?, &self.run()?.record, self.moment()?);
        Ok(Seen {
            value: Value::Number(cell.read(record, moment)?),
            samples: 1,
            writer: record.writer(moment, cell.address()),
        })
    }

    fn object(self, expr: &Expr) -> Result<usize, Miss> {
        match self.evaluate(expr)?.value {
            Value::Object(life) if life < self.run()?.record.lives.len() => Ok(life),
            _ => Err(Miss::failed(format!(
                "`{}` is not an object",
                expr.span.words()
            ))),
        }
    }

    pub fn living(self, expr: &Expr) -> Result<usize, Miss> {
        let index = self.object(expr)?;
        let life = self.run()?.record.lives[index];
        match (life.from..life.until).contains(&self.moment()?) {
            true => Ok(index),
            false => Err(Miss::Absent(expr.span.clone(), "did not exist then")),
        }
    }

    fn binary(self, operator: Operator, left: &Expr, right: &Expr) -> Evaluated {
        let a = self.evaluate(left)?;
        if matches!(operator, Operator::And | Operator::Or)
            && a.truth(&left.span)? == (operator == Operator::Or)
        {
            return Ok(Seen::derived(Value::Truth(operator == Operator::Or), &[&a]));
        }
        let b = self.evaluate(right)?;
        let numbers = || Ok::<_, Miss>((a.number(&left.span)?, b.number(&right.span)?));
        let is_equal =
            || numbers().map_or_else(|_| a.value == b.value, |(x, y)| (x - y).abs() < ROUNDING);
        let value = match operator {
            // The side that settles it is the one to answer for it.
            Operator::Or => {
                return Ok(Seen::derived(
                    Value::Truth(b.truth(&right.span)?),
                    &[&b, &a],
                ));
            }
            Operator::And => Value::Truth(b.truth(&right.span)?),
            Operator::Equal => Value::Truth(is_equal()),
            Operator::Unequal => Value::Truth(!is_equal()),
            Operator::Less => numbers().map(|(x, y)| Value::Truth(x < y))?,
            Operator::AtMost => numbers().map(|(x, y)| Value::Truth(x <= y))?,
            Operator::Greater => numbers().map(|(x, y)| Value::Truth(x > y))?,
            Operator::AtLeast => numbers().map(|(x, y)| Value::Truth(x >= y))?,
            Operator::Add => numbers().map(|(x, y)| Value::Number(x + y))?,
            Operator::Subtract => numbers().map(|(x, y)| Value::Number(x - y))?,
            Operator::Multiply => numbers().map(|(x, y)| Value::Number(x * y))?,
            Operator::Divide => numbers().map(|(x, y)| Value::Number(x / y))?,
            Operator::Remainder => numbers().map(|(x, y)| Value::Number(x.rem_euclid(y)))?,
        };
        match value {
            Value::Number(number) if !number.is_finite() => {
                Err(Miss::Absent(right.span.clone(), "leaves no number"))
            }
            _ => Ok(Seen::derived(value, &[&a, &b])),
        }
    }

    /// The first value, the step, and how many there are.
    fn range(self, parts: &[Expr]) -> Result<(f64, f64, usize), Miss> {
        let (first, last) = (self.number(&parts[0])?, self.number(&parts[1])?);
        let step = parts.get(2).map_or(Ok(1.0), |step| self.number(step))?;
        match (last - first) / step + ROUNDING {
            steps if steps.is_finite() && steps < u32::MAX.into() => {
                Ok((first, step, (steps.floor() + 1.0) as usize))
            }
            _ => Err(Miss::failed("a range's step is too small")),
        }
    }

    /// An item that has no value spoils the whole: only `if` leaves one out.
    fn each(self, each: &Each) -> Result<Vec<Seen>, Miss> {
        let over = self.evaluate(&each.over)?;
        let values = items(&over, &each.over.span)?;
        self.experiment.spend(values.len() as u64 / 64)?;
        let item = |value: &Value| {
            self.with(&each.variable, value.clone(), |scope| {
                let is_wanted = each
                    .filter
                    .as_ref()
                    .map_or(Ok(true), |filter| scope.truth(filter))?;
                is_wanted.then(|| scope.evaluate(&each.body)).transpose()
            })
        };
        match values.split_first() {
            // The first goes alone, and leaves a snapshot for the rest.
            Some((first, rest)) if self.sweeps(&each.variable) => [Ok(item(first)?)]
                .into_iter()
                .chain(parallel::map(rest, item))
                .filter_map(Result::transpose)
                .collect(),
            _ => values
                .iter()
                .map(item)
                .filter_map(Result::transpose)
                .collect(),
        }
    }
}

fn list(items: &[Seen]) -> Seen {
    Seen::gathered(
        Value::List(items.iter().map(|item| item.value.clone()).collect()),
        items,
    )
}

fn items<'a>(seen: &'a Seen, span: &Span) -> Result<&'a [Value], Miss> {
    match &seen.value {
        Value::List(items) => Ok(items),
        _ => Err(Miss::failed(format!("`{}` is not a list", span.words()))),
    }
}
