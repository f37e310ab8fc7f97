//! A claim's experiment and estimator for one game, with every name checked. It holds no figure.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::claim::{Claim, Part};
use crate::estimator::{BOX_FUNCTIONS, BOX_VARIABLES, FUNCTIONS};
use crate::language::{Action, Expr, Form, Mistake, Span, Step};
use crate::rig::{FACTS, FLIPS, Rig};

const BUILT_IN_NAMES: [&str; 3] = ["player", "it", "tick"];
/// How large an estimator may grow as its definitions are written out, and how deep.
const MOST_TERMS: usize = 20_000;
const MOST_DEPTH: usize = 100;

#[derive(Debug, Clone)]
pub struct Plan {
    pub rig: Arc<Rig>,
    pub level: String,
    pub character: String,
    pub steps: Vec<Step>,
    /// The steps as the claim words them.
    pub wording: String,
    /// For each step, the swept variables that it is the first to use.
    pub swept: Vec<Vec<String>>,
    pub define: BTreeMap<String, Expr>,
    pub measure: Expr,
    pub plot: Option<Expr>,
    pub blame: Option<Expr>,
}

impl Plan {
    /// `lineage` is a claim, then what it is `like`, and so on.
    pub fn new(lineage: &[&Claim], rig: &Arc<Rig>) -> Result<Self, Mistake> {
        let game = &*rig.id;
        let Some(measure) = inherited(lineage, game, |part| &part.measure) else {
            return Err(lineage[0]
                .file
                .mistake("the claim needs a `measure`, or a reason why it is `unavailable`"));
        };
        let level = match inherited(lineage, game, |part| &part.level) {
            Some(level) => choice(
                level,
                &format!("a level of {}", rig.title),
                rig.levels().iter().map(|level| level.0),
            )?,
            None => rig.default_level.clone(),
        };
        let characters = rig.characters(&level);
        let character = match inherited(lineage, game, |part| &part.character) {
            Some(character) => choice(
                character,
                "a character of this level",
                characters.iter().map(String::as_str),
            )?,
            None => characters[0].clone(),
        };
        let (mut steps, mut define) = (Vec::new(), BTreeMap::new());
        for claim in lineage.iter().rev() {
            if let Some(own) = claim.get(game, |part| &part.steps) {
                steps.clone_from(own);
            }
            steps.extend(
                claim
                    .get(game, |part| &part.then)
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
            claim
                .parts(game)
                .rev()
                .for_each(|part| define.extend(part.define.clone()));
        }
        let mut plan = Self {
            rig: rig.clone(),
            level,
            character,
            wording: steps
                .iter()
                .map(|step| step.span.words())
                .collect::<Vec<_>>()
                .join("; "),
            steps: expanded(&steps, rig)?,
            swept: Vec::new(),
            define,
            measure: measure.clone(),
            plot: lineage[0].get(game, |part| &part.plot).cloned(),
            blame: lineage[0].get(game, |part| &part.blame).cloned(),
        };
        plan.swept = plan.check()?;
        Ok(plan)
    }

    /// The steps that bring a level from its first tick to rest.
    pub fn settling(rig: &Arc<Rig>, level: &str, character: &str) -> Result<Self, Mistake> {
        let steps = rig
            .steps
            .get(&format!("settle_{level}"))
            .unwrap_or(&rig.steps["settle"]);
        Ok(Self {
            rig: rig.clone(),
            level: level.into(),
            character: character.into(),
            steps: expanded(steps, rig)?,
            wording: String::new(),
            swept: Vec::new(),
            define: BTreeMap::new(),
            measure: Expr {
                form: Form::Truth(true),
                span: Span::whole("", ""),
            },
            plot: None,
            blame: None,
        })
    }

    pub fn definition(&self, name: &str) -> Option<&Expr> {
        self.define.get(name).or_else(|| self.rig.define.get(name))
    }

    /// A placed object's name hides the game's own word, so that `place 0x41 as spring` works.
    pub fn names_object(&self, name: &str) -> bool {
        let names = |step: &Step| matches!(&step.action, Action::Place { name: Some(own), kind, .. } if own == name && kind.name() != Some(name));
        self.steps.iter().any(names)
    }

    pub fn is_swept(&self, variable: &str) -> bool {
        self.swept.iter().flatten().any(|swept| swept == variable)
    }

    /// What to plot: the claim's choice, or the first field that its estimator reads.
    pub fn plotted(&self) -> Option<&Expr> {
        self.plot
            .as_ref()
            .or_else(|| self.first_field(&self.measure))
    }

    fn first_field<'a>(&'a self, expr: &'a Expr) -> Option<&'a Expr> {
        match &expr.form {
            Form::Field(base, _) if matches!(base.name(), Some("player" | "it")) => Some(expr),
            Form::Name(name) => self.first_field(self.definition(name)?),
            _ => expr
                .children()
                .into_iter()
                .find_map(|child| self.first_field(child)),
        }
    }

    fn check(&self) -> Result<Vec<Vec<String>>, Mistake> {
        let mut checker = Checker {
            plan: self,
            bound: Vec::new(),
            from_outside: 0,
            variables: BTreeSet::new(),
            used: BTreeSet::new(),
            terms: 0,
            depth: 0,
        };
        for step in &self.steps {
            if let Action::Place {
                name: Some(name), ..
            } = &step.action
            {
                checker.bound.push(name.clone());
            }
        }
        let objects = checker.bound.clone();
        checker.expression(&self.measure)?;
        self.blame
            .iter()
            .try_for_each(|blame| checker.expression(blame))?;
        let variables = std::mem::take(&mut checker.variables);
        self.plot
            .iter()
            .try_for_each(|plot| checker.expression(plot))?;
        checker.bound = [objects, variables.iter().cloned().collect()].concat();
        checker.from_outside = checker.bound.len();

        let mut swept: Vec<Vec<String>> = Vec::new();
        for step in &self.steps {
            checker.used.clear();
            checker.step(step)?;
            let is_new = |name: &&String| !swept.iter().flatten().any(|earlier| earlier == *name);
            let first_used = checker
                .used
                .intersection(&variables)
                .filter(is_new)
                .cloned()
                .collect();
            swept.push(first_used);
        }
        Ok(swept)
    }
}

pub fn inherited<'a, T>(
    lineage: &[&'a Claim],
    game: &str,
    key: impl Fn(&'a Part) -> &'a Option<T> + Copy,
) -> Option<&'a T> {
    lineage.iter().find_map(|claim| claim.get(game, key))
}

fn choice<'a>(
    given: &Span,
    what: &str,
    valid: impl Iterator<Item = &'a str> + Clone,
) -> Result<String, Mistake> {
    let found = valid
        .clone()
        .find(|name| name.eq_ignore_ascii_case(given.text()));
    found
        .map(str::to_owned)
        .ok_or_else(|| given.unknown(what, valid))
}

fn expanded(steps: &[Step], rig: &Rig) -> Result<Vec<Step>, Mistake> {
    let mut all = Vec::new();
    for step in steps {
        let Action::Named(name) = &step.action else {
            all.push(step.clone());
            continue;
        };
        let valid = rig.steps.keys().map(String::as_str).chain(Step::WORDS);
        let inner = rig
            .steps
            .get(name.text())
            .ok_or_else(|| name.unknown("a step", valid))?;
        for mut inner in expanded(inner, rig)? {
            inner.condition = step.condition.clone().or(inner.condition);
            all.push(inner);
        }
    }
    Ok(all)
}

struct Checker<'a> {
    plan: &'a Plan,
    bound: Vec<String>,
    /// How many of those the estimator binds for the steps. The rest are a step's own.
    from_outside: usize,
    /// Every variable that has been bound, and every one that has been read.
    variables: BTreeSet<String>,
    used: BTreeSet<String>,
    terms: usize,
    depth: usize,
}

impl Checker<'_> {
    fn step(&mut self, step: &Step) -> Result<(), Mistake> {
        if let Action::Place { fields, .. } | Action::Drop { fields, .. } = &step.action {
            let of_player = matches!(step.action, Action::Drop { .. });
            fields
                .iter()
                .try_for_each(|(name, _)| self.field(name, of_player, &FLIPS))?;
        }
        step.expressions()
            .into_iter()
            .try_for_each(|expr| self.expression(expr))
    }

    fn expression(&mut self, expr: &Expr) -> Result<(), Mistake> {
        (self.terms, self.depth) = (self.terms + 1, self.depth + 1);
        if self.terms > MOST_TERMS || self.depth > MOST_DEPTH {
            return Err(expr
                .span
                .mistake("this is too long or too deep: is something defined by itself?"));
        }
        let outer = self.bound.len();
        let checked = self.form(expr);
        self.bound.truncate(outer);
        self.depth -= 1;
        checked
    }

    fn form(&mut self, expr: &Expr) -> Result<(), Mistake> {
        let plan = self.plan;
        if let Some(name) = expr.dotted_name() {
            if let Some(binding) = self.bound.iter().rposition(|bound| *bound == name) {
                self.used
                    .extend((binding < self.from_outside).then_some(name));
                return Ok(());
            } else if let Some(definition) = plan.definition(&name) {
                return self.expression(definition);
            } else if plan.rig.values.contains_key(&name) || BUILT_IN_NAMES.contains(&&*name) {
                return Ok(());
            }
        }
        match &expr.form {
            Form::Name(_) => {
                return Err(expr
                    .span
                    .unknown(&format!("a name in {}", plan.rig.title), self.names()));
            }
            Form::Field(base, field) => {
                if base
                    .name()
                    .is_some_and(|base| !self.names().contains(&base))
                    && self.is_group(base)
                {
                    return Err(expr
                        .span
                        .unknown(&format!("a name in {}", plan.rig.title), self.names()));
                }
                self.expression(base)?;
                return self.field(field, base.name() == Some("player"), &FACTS);
            }
            Form::Call(name, arguments) => {
                let known = FUNCTIONS.iter().find(|(known, _)| *known == name.text());
                let (_, counts) = known.ok_or_else(|| {
                    name.unknown("a function", FUNCTIONS.iter().map(|(name, _)| name))
                })?;
                if !counts.contains(&arguments.len()) {
                    let counts: Vec<String> = counts.iter().map(usize::to_string).collect();
                    return Err(name.mistake(format!(
                        "`{}` takes {} in its brackets, and has {}",
                        name.text(),
                        counts.join(" or "),
                        arguments.len()
                    )));
                }
                if BOX_FUNCTIONS.contains(&name.text()) {
                    BOX_VARIABLES
                        .iter()
                        .for_each(|variable| self.bind(variable));
                }
            }
            Form::Each(each) => {
                self.expression(&each.over)?;
                self.bind(&each.variable);
                return [&each.body]
                    .into_iter()
                    .chain(&each.filter)
                    .try_for_each(|part| self.expression(part));
            }
            _ => {}
        }
        expr.children()
            .into_iter()
            .try_for_each(|child| self.expression(child))
    }

    fn bind(&mut self, variable: &str) {
        self.bound.push(variable.into());
        self.variables.insert(variable.into());
    }

    /// Whether this begins names such as `camera.x`.
    fn is_group(&self, base: &Expr) -> bool {
        self.names()
            .iter()
            .any(|name| name.split_once('.').map(|(group, _)| group) == base.name())
    }

    fn field(&self, name: &Span, of_player: bool, others: &[&str]) -> Result<(), Mistake> {
        let valid = [&self.plan.rig.field_names(of_player), others].concat();
        match valid.contains(&name.text()) {
            true => Ok(()),
            false => Err(name.unknown(
                if of_player {
                    "a field of the player"
                } else {
                    "a field of an object"
                },
                valid,
            )),
        }
    }

    fn names(&self) -> Vec<&str> {
        let Plan { define, rig, .. } = self.plan;
        let defined = define
            .keys()
            .chain(rig.define.keys())
            .chain(rig.values.keys())
            .chain(&self.bound);
        defined.map(String::as_str).chain(BUILT_IN_NAMES).collect()
    }
}
