//! A condition on one moment of a game, in the claims' language, that can say how far off it is.

use lockstep_profile::{Ram, Value};
use lockstep_replay::{Game, named_value};

use crate::Mistake;
use crate::language::{Expr, Form, Operator, Span, expression};
use crate::rig::scale;

/// The distance of a comparison that fails by nothing, as `1 < 1` does.
const NEAR_MISS: f64 = 1.0 / 512.0;
const FUNCTIONS: [&str; 7] = ["abs", "min", "max", "hypot", "byte", "word", "long"];

type Number = Box<dyn Fn(&Ram) -> f64 + Send + Sync>;

pub struct Condition(Number);

impl Condition {
    /// `source` stands for the text in messages.
    pub fn parse(source: &str, text: &str, game: &Game) -> Result<Self, Mistake> {
        let expr = expression(&Span::whole(source, text))?;
        distance(&expr, true, game).map(Self)
    }

    /// 0 where it holds. Elsewhere, by how much its comparisons fail.
    pub fn distance(&self, ram: &Ram) -> f64 {
        (self.0)(ram)
    }
}

/// From `expr` being as `wanted`.
fn distance(expr: &Expr, wanted: bool, game: &Game) -> Result<Number, Mistake> {
    use Operator::*;
    let (operator, left, right): (_, _, Number) = match &expr.form {
        Form::Not(inner) => return distance(inner, !wanted, game),
        Form::Binary(operator @ (And | Or), left, right) => {
            let (left, right) = (
                distance(left, wanted, game)?,
                distance(right, wanted, game)?,
            );
            return Ok(if (*operator == And) == wanted {
                Box::new(move |ram| left(ram) + right(ram))
            } else {
                Box::new(move |ram| left(ram).min(right(ram)))
            });
        }
        Form::Binary(it @ (Equal | Unequal | Less | AtMost | Greater | AtLeast), left, right) => {
            (*it, number(left, game)?, number(right, game)?)
        }
        _ => (Unequal, number(expr, game)?, Box::new(|_| 0.0)),
    };
    Ok(Box::new(move |ram| {
        let excess = left(ram) - right(ram);
        let holds = match operator {
            Equal => excess == 0.0,
            Less => excess < 0.0,
            AtMost => excess <= 0.0,
            Greater => excess > 0.0,
            AtLeast => excess >= 0.0,
            _ => excess != 0.0,
        };
        match holds == wanted {
            _ if !excess.is_finite() => f32::MAX.into(),
            true => 0.0,
            false => excess.abs().max(NEAR_MISS),
        }
    }))
}

fn number(expr: &Expr, game: &Game) -> Result<Number, Mistake> {
    let read = |value: Value, scale: f64| -> Result<Number, Mistake> {
        if !value.is_in_ram() {
            return Err(expr.span.mistake("this is not in work RAM"));
        }
        Ok(Box::new(move |ram| value.read(ram) as f64 / scale))
    };
    let unary = |inner, work: fn(f64) -> f64| -> Result<Number, Mistake> {
        let inner = number(inner, game)?;
        Ok(Box::new(move |ram| work(inner(ram))))
    };
    let binary = |left, right, work: fn(f64, f64) -> f64| -> Result<Number, Mistake> {
        let (left, right) = (number(left, game)?, number(right, game)?);
        Ok(Box::new(move |ram| work(left(ram), right(ram))))
    };
    let named = |name: &str| named_value(game, name).map_err(|cause| expr.span.mistake(cause));
    if let Some(name) = expr.dotted_name() {
        return read(named(&name)?, scale(&name));
    }
    match &expr.form {
        &Form::Number(number) => Ok(Box::new(move |_| number)),
        &Form::Truth(truth) => Ok(Box::new(move |_| f64::from(truth))),
        Form::Negative(inner) => unary(inner, |it| -it),
        Form::Binary(Operator::Add, a, b) => binary(a, b, |a, b| a + b),
        Form::Binary(Operator::Subtract, a, b) => binary(a, b, |a, b| a - b),
        Form::Binary(Operator::Multiply, a, b) => binary(a, b, |a, b| a * b),
        Form::Binary(Operator::Divide, a, b) => binary(a, b, |a, b| a / b),
        Form::Binary(Operator::Remainder, a, b) => binary(a, b, f64::rem_euclid),
        Form::Call(name, arguments) => match (name.text(), &arguments[..]) {
            ("abs", [a]) => unary(a, f64::abs),
            ("min", [a, b]) => binary(a, b, f64::min),
            ("max", [a, b]) => binary(a, b, f64::max),
            ("hypot", [a, b]) => binary(a, b, |a, b| (a * a + b * b).sqrt()),
            (
                size @ ("byte" | "word" | "long"),
                [
                    Expr {
                        form: Form::Number(at),
                        ..
                    },
                ],
            ) => read(named(&format!("${:X}.{}", *at as u32, &size[..1]))?, 1.0),
            (known, _) if FUNCTIONS.contains(&known) => Err(expr.span.mistake(
                "write abs(A), min(A, B), max(A, B), hypot(X, Y), or an address as word(0xFFD008)",
            )),
            _ => Err(name.unknown("function", FUNCTIONS)),
        },
        _ => Err(expr.span.mistake("a number is needed here")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances() {
        let (game, mut ram) = (Game::demo(), [0; 0x10000]);
        let store = |name, ram: &mut Ram, it| named_value(&game, name).unwrap().write(ram, it);
        store("player.x_speed", &mut ram, -0x680);
        store("rings", &mut ram, 3);
        for (text, expected) in [
            ("player.x_speed > 20", 26.5),
            ("abs(player.x_speed) >= 6.5", 0.0),
            ("abs(player.x_speed) > 6.5", NEAR_MISS),
            ("rings == 5 and player.x_speed > 0", 8.5),
            ("rings == 5 or player.x_speed > 0", 2.0),
            ("not (rings < 5 or player.dead)", 2.0),
            ("rings and not player.dead", 0.0),
            ("rings / 0 > 1", f32::MAX.into()),
        ] {
            let condition = Condition::parse("test", text, &game).unwrap();
            assert_eq!(condition.distance(&ram), expected, "{text}");
        }
    }
}
