//! Input typed on a command line, such as `right*60 right+jump*10`.

use std::sync::Arc;

use super::{Decoder, Input, MAX_INPUTS, Pad, Switch};
use crate::Result;
use crate::text::quote;

pub fn parse(text: &str) -> Result<Vec<(Input, u64)>, String> {
    // Spaces separate steps, except beside an operator.
    let mut text = text
        .replace([',', ';'], " ")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    for (loose, tight) in [(" +", "+"), ("+ ", "+"), (" *", "*"), ("* ", "*")] {
        text = text.replace(loose, tight);
    }
    text.split_whitespace().map(parse_step).collect()
}

fn parse_step(step: &str) -> Result<(Input, u64), String> {
    let (buttons, count) = step.split_once('*').unwrap_or((step, "1"));
    let count = count
        .parse()
        .ok()
        .filter(|count| (1..=MAX_INPUTS).contains(count))
        .ok_or_else(|| {
            format!(
                "in {}, the count must be a whole number from 1 to {MAX_INPUTS}",
                quote(step.as_bytes())
            )
        })?;
    let mut input = Input::default();
    for word in buttons.to_ascii_lowercase().split('+') {
        let (port, name) = match word.split_once('.') {
            Some(("p1", name)) => (0, name),
            Some(("p2", name)) => (1, name),
            _ => (0, word),
        };
        match (name, Pad::named(name), Switch::named(name)) {
            ("none" | "wait" | "idle" | "neutral" | "nothing" | "-" | ".", ..) => {}
            ("jump", ..) => input.pads[port] |= Pad::C,
            (_, Some(button), _) => input.pads[port] |= button,
            (.., Some(switch)) => input.switch = Some(switch),
            _ => {
                return Err(format!(
                    "{} in {} is not a button: use up, down, left, right, jump, a, b, c, start or \
                     none, as in \"right*60 right+jump*10\"",
                    quote(word.as_bytes()),
                    quote(step.as_bytes())
                ));
            }
        }
    }
    Ok((input, count))
}

impl Input {
    /// As a step of typed input, without its count.
    pub fn typed(&self) -> String {
        let mut words = Vec::new();
        for (pad, prefix) in self.pads.into_iter().zip(["", "p2."]) {
            let jump = |name| if name == "c" { "jump" } else { name };
            words.extend(pad.names().map(|name| format!("{prefix}{}", jump(name))));
        }
        words.extend(self.switch.map(|switch| switch.name().into()));
        if words.is_empty() {
            "none".into()
        } else {
            words.join("+")
        }
    }
}

pub struct Reader {
    runs: Arc<[(Input, u64)]>,
    run: usize,
    given: u64,
}

impl Reader {
    pub fn new(runs: Arc<[(Input, u64)]>) -> Self {
        Self {
            runs,
            run: 0,
            given: 0,
        }
    }
}

impl Decoder for Reader {
    fn next(&mut self) -> Result<Option<Input>> {
        while let Some(&(input, count)) = self.runs.get(self.run) {
            if self.given < count {
                self.given += 1;
                return Ok(Some(input));
            }
            (self.run, self.given) = (self.run + 1, 0);
        }
        Ok(None)
    }
}
