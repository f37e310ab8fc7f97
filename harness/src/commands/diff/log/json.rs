//! The report as JSON, in the shape of `replay`'s. Its `model` is the log.

use lockstep_engines::each_tick::Fault;
use lockstep_engines::log::Column;
use lockstep_engines::{Finding, Pace, RuleSet, Verdict};
use serde_json::{Value, json};

use super::{Against, Checked, Outcome};
use crate::output::SCHEMA;
use crate::summary::GameSummary;

pub fn document(outcome: &Outcome) -> Value {
    let (placed, (verdict, reason)) = (outcome.placed(), outcome.verdict());
    let (game, rules) = match outcome.against {
        Against::Game(game) => (GameSummary::of(game), None),
        Against::Rules(rules) => (None, Some(rules.id())),
    };
    let (tried, wrong, findings, each_tick) = match &outcome.result {
        Checked::Whole(it) => {
            let findings = it.finding.iter().map(|it| finding(outcome, it)).collect();
            (it.compared, it.differing, findings, Value::Null)
        }
        Checked::EachTick(it) => {
            let fits = outcome
                .fits
                .iter()
                .map(|(rules, wrong)| json!({"rules": rules.id(), "wrong": wrong}));
            let each_tick = json!({
                "wrong": it.wrong,
                "best_fit": outcome.best_fits().map(RuleSet::id).collect::<Value>(),
                "fits": fits.collect::<Value>(),
                "untested": it.untested,
                "missing": it.missing.iter().map(|it| it.name()).collect::<Value>(),
            });
            let findings: Vec<Value> = it.faults.iter().map(|it| fault(outcome, it)).collect();
            (it.ticks, it.wrong, findings, each_tick)
        }
    };
    let column = |it: &Column| json!({"column": it.heading, "value": it.name, "tolerance": outcome.options.tolerance(it), "rounding": it.coarseness()});
    let origins = placed
        .origins
        .iter()
        .map(|(heading, added)| json!({"column": heading, "added": added}));
    json!({
        "schema": SCHEMA,
        "verdict": match verdict {
            Verdict::Match => "match",
            Verdict::Divergence => "divergence",
            Verdict::Inconclusive => "inconclusive",
        },
        "reason": reason,
        "game": game,
        "rules": rules,
        "frames": if tried == 0 { 0 } else { placed.end.frame + 1 },
        "ticks": tried,
        "coverage": {"verified": tried - wrong, "borrowed": 0, "borrowed_writes": 0},
        "findings": findings,
        "hint": outcome.hint(),
        "log": {
            "rows": outcome.log.rows.len(),
            "offset": placed.offset,
            "per": if placed.pace == Pace::Frame { "frame" } else { "tick" },
            "lag_rows": placed.lag_rows,
            "columns": outcome.log.columns.iter().map(column).collect::<Value>(),
            "unused_columns": outcome.log.unused,
            "origins": origins.collect::<Value>(),
        },
        "each_tick": each_tick,
    })
}

fn finding(outcome: &Outcome, finding: &Finding) -> Value {
    let first = &finding.differences[0];
    let (owner, field) = first.name.split_once('.').unwrap_or_default();
    let slot = match owner {
        "player" => Some(0),
        "sidekick" => Some(1),
        other => other
            .strip_prefix("slot")
            .and_then(|it| it.parse::<u32>().ok()),
    };
    let address = match outcome.against {
        Against::Game(game) => game.profile().and_then(|it| it.value(&first.name)),
        Against::Rules(_) => None,
    };
    json!({
        "frame": finding.moment.frame.max(0),
        "tick": finding.moment.tick,
        "level": outcome.level(finding).map(|it| it.0),
        "slot": slot,
        "object": slot.map(|_| owner),
        "field": if slot.is_some() { field } else { &first.name },
        "address": address.map(|it| format!("{:06X}", it.address())),
        "game": first.kind.raw(first.game),
        "model": first.log.is_finite().then(|| first.kind.raw(first.log)),
        "writer_pc": null,
        "row": finding.row,
        "line": finding.line,
        "column": first.heading,
        "game_value": first.game,
        "log_value": first.log,
        "other_columns": finding.differences[1..].iter().map(|it| it.heading.as_str()).collect::<Value>(),
    })
}

fn fault(outcome: &Outcome, fault: &Fault) -> Value {
    let mut object = finding(outcome, &fault.first);
    let constant = (fault.constant)
        .map(|it| json!({"game": it.game, "log": it.theirs, "unit": fault.rule.unit}));
    object["rule"] = json!(fault.rule.name);
    object["part"] = json!(fault.rule.part);
    object["count"] = json!(fault.wrong);
    object["acted"] = json!(fault.acted);
    object["constant"] = json!(constant);
    object
}
