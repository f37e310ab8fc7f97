//! How much of the objects' code a search ran, as text and as JSON.

use std::fmt::{self, Display, Formatter};

use lockstep_search::{ObjectReach, Reach};
use serde_json::{Value, json};

const SHARED: &str = "(shared routines)";

pub struct Table<'a> {
    pub reach: &'a Reach,
    /// Whether to list each stretch that never ran.
    pub lists_unreached: bool,
}

fn totals(rows: &[ObjectReach]) -> (u64, u64) {
    let sum = |of: fn(&ObjectReach) -> u64| rows.iter().map(of).sum();
    (sum(|it| it.reached), sum(|it| it.instructions))
}

/// Rounded down, so that 100% means all.
fn percent(reached: u64, all: u64) -> String {
    let share = (reached * 1000).checked_div(all).unwrap_or(0);
    format!("{}.{}%", share / 10, share % 10)
}

impl Table<'_> {
    /// Of the objects that were met.
    pub fn share(&self) -> Option<String> {
        let (reached, all) = totals(&self.reach.objects(false));
        (all > 0).then(|| percent(reached, all))
    }

    pub fn json(&self) -> Value {
        let (met, all) = (self.reach.objects(false), self.reach.objects(true));
        let stretch = |(address, count, first): &(u32, u64, String)| json!({"address": format!("{address:06X}"), "instructions": count, "first": first});
        let row = |it: &ObjectReach| {
            let unreached: Vec<_> = it.unreached.iter().map(stretch).collect();
            json!({"name": it.name, "instructions": it.instructions, "reached": it.reached, "unreached": unreached})
        };
        json!({
            "reached": totals(&all).0,
            "instructions": totals(&all).1,
            "instructions_of_met": totals(&met).1,
            "objects": all.iter().map(row).collect::<Vec<_>>(),
        })
    }
}

impl Display for Table<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (met, all) = (self.reach.objects(false), self.reach.objects(true));
        if met.is_empty() {
            return Ok(());
        }
        writeln!(f, "{:<28} instructions run", "object")?;
        for row in &met {
            let (name, reached) = (row.name.as_deref().unwrap_or(SHARED), row.reached);
            let (all, share) = (row.instructions, percent(reached, row.instructions));
            writeln!(f, "{name:<28} {reached:>5} of {all:<5} {share:>6}")?;
            for (address, count, first) in row.unreached.iter().filter(|_| self.lists_unreached) {
                writeln!(f, "    never ran {count:>3} from ${address:06X}   {first}")?;
            }
        }
        let is_unmet = |it: &&ObjectReach| met.iter().all(|row| row.name != it.name);
        let unmet = all.iter().filter(is_unmet);
        let unmet: Vec<_> = unmet.filter_map(|it| it.name.as_deref()).collect();
        let mut total = |name: String, rows| {
            let (reached, all) = totals(rows);
            let share = percent(reached, all);
            writeln!(f, "{name:<28} {reached:>5} of {all:<5} {share:>6}")
        };
        total("all that were met".into(), &met)?;
        if !unmet.is_empty() {
            total(format!("with the {} not met", unmet.len()), &all)?;
            if self.lists_unreached {
                writeln!(f, "    not met: {}", unmet.join(", "))?;
            }
        }
        writeln!(f)
    }
}
