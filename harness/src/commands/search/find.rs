//! A way to an outcome, played again from power-on so that what is shown is what a user will get.

use std::path::{Path, PathBuf};

use lockstep_media::movie::{Input, MovieWriter, PollColumns};
use lockstep_replay::Playback;
use lockstep_search::{Outcome, Quarry, Run, Start, inputs};
use serde_json::{Map, Value, json};

use super::{Hunt, extent};
use crate::command_line;
use crate::commands::diff::report::Compared;
use crate::commands::replay::{json::Document, text::Page};
use crate::exit::{Exit, Failure, Result};
use crate::options::Global;

/// Input with more changes than this is too long for a command line.
const MOST_TYPED: usize = 400;

pub struct Find {
    pub outcome: Outcome,
    start: Start,
    inputs: Vec<Input>,
    /// As it ended.
    run: Run,
    file: Option<PathBuf>,
}

impl Find {
    pub fn confirm(start: Start, inputs: Vec<Input>, outcome: &Outcome) -> Result<Self> {
        let mut run = start.run()?;
        if run.play(&inputs)? != Some(outcome) {
            let cause = "what the search met did not come again from power-on, which is a fault in Lockstep";
            return Err(Failure::new(Exit::Inconclusive, cause));
        }
        Ok(Self {
            outcome: outcome.clone(),
            run,
            start,
            inputs,
            file: None,
        })
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        let columns = PollColumns {
            vblank_counter: self.inputs.iter().any(|it| it.vblank_counter.is_some()),
            switch: self.inputs.iter().any(|it| it.switch.is_some()),
            ..PollColumns::default()
        };
        if columns.vblank_counter && MovieWriter::is_bk2(path) {
            return Err(Failure::bad_input(format!(
                "{}: this movie needs its vblank_counter column, which a .bk2 cannot hold: name a .csv file",
                path.display()
            )));
        }
        let playback = Playback::new(&self.start.game, &self.start.playing(&self.inputs)?)?;
        let polls = inputs::polled(playback)?;
        let recorded = self.start.setup.recorded(&self.start.game);
        let mut writer = MovieWriter::create(path, columns, recorded)?;
        for (place, mut input) in self.inputs.iter().copied().enumerate() {
            input.frame = polls.get(place).and_then(|it| it.frame);
            writer.write(&input)?;
        }
        writer.finish()?;
        self.file = Some(path.into());
        Ok(())
    }

    fn typed(&self) -> Option<String> {
        inputs::typed(&self.inputs).filter(|_| inputs::changes(&self.inputs) <= MOST_TYPED)
    }

    /// The command that shows it. From power-on, typed input goes by frame, and so cannot.
    fn command(&self, hunt: &Hunt, global: &Global) -> Option<String> {
        let setup = &self.start.setup;
        let name = match self.start.quarry {
            Quarry::Divergence(_) => "replay",
            Quarry::Difference(..) => "diff",
            Quarry::State(_) => "watch",
        };
        let typed = self.typed().filter(|_| setup.level.is_some());
        let mut setup = setup.clone();
        (setup.movie, setup.any_rom) = (None, false);
        let typed = if self.file.is_none() {
            Some(typed?)
        } else {
            None
        };
        let mut words =
            command_line::playing(&hunt.game, &self.start.game, &setup, typed.as_deref());
        let files = hunt.against.iter().chain(&self.file);
        words.splice(1..1, files.map(|it| it.display().to_string()));
        // The game's own patches and symbols are among the words already.
        let of_hack = (hunt.play.hack.file_options()).filter(|_| hunt.against.is_some());
        for (name, path) in of_hack.chain(global.file_options()) {
            words.extend([name.into(), path.display().to_string()]);
        }
        words.extend((hunt.ignore.iter()).flat_map(|it| ["--ignore".into(), it.clone()]));
        let flags = [
            ("--demo-bug", hunt.demo_bug && hunt.until.is_none()),
            ("--strict", hunt.strict),
            ("--every-step", hunt.every_step),
        ];
        words.extend(flags.iter().filter(|it| it.1).map(|it| it.0.into()));
        if let Some(text) = &hunt.until {
            words.extend(["--per", "tick", "--at"].map(Into::into));
            words.extend(self.watched(text));
        }
        Some(command_line::of(name, words))
    }

    /// The player's place, and the values that a condition names.
    fn watched(&self, condition: &str) -> Vec<String> {
        let words = condition.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
        let profile = self.start.game.profile();
        let mut names = Vec::new();
        for name in ["player.x", "player.y"].into_iter().chain(words) {
            if profile.is_some_and(|it| it.value(name).is_some()) && !names.contains(&name) {
                names.push(name);
            }
        }
        names.into_iter().map(Into::into).collect()
    }

    fn compared(&self) -> Option<Compared<'_>> {
        let Quarry::Difference(hack, _) = &self.start.quarry else {
            return None;
        };
        let games = [&self.start.game, hack];
        Some(Compared::new(self.run.diff()?, games, ["base", "hack"]))
    }

    pub fn text(&self, hunt: &Hunt, global: &Global) -> String {
        let (game, tally) = (&self.start.game, self.run.playback().tally());
        let report = self.run.report();
        let mut text = match (&self.outcome, report.as_ref().zip(game.profile())) {
            (Outcome::Stopped(reason), _) => format!("inconclusive: {reason}"),
            (_, Some((report, profile))) => {
                let page = Page {
                    game,
                    profile,
                    report,
                    tally,
                    differences: game.differences(&global.rom_folder()),
                };
                page.findings().to_string().trim_end().into()
            }
            (_, None) => match self.compared() {
                Some(compared) => compared.findings().to_string().trim_end().into(),
                None => {
                    let condition = hunt.until.as_deref().unwrap_or("");
                    format!("reached: {condition}, at tick {}", tally.ticks)
                }
            },
        };
        text += &format!("\n  movie      {}", extent(&self.inputs));
        if let Some(file) = &self.file {
            text += &format!(", saved as {}", file.display());
        }
        match self.command(hunt, global) {
            Some(command) => text + &format!("\n  see it     {command}\n"),
            None => text + "\n  to keep it, run this again with -o FILE\n",
        }
    }

    /// A finding's keys as `replay` has them, and those of the movie.
    pub fn json(&self, hunt: &Hunt, global: &Global) -> Result<Map<String, Value>> {
        let (setup, tally) = (&self.start.setup, self.run.playback().tally());
        let document = |report| json!(Document::new(&self.start.game, report, tally));
        let own = match (&self.outcome, &self.run.report()) {
            (Outcome::Stopped(reason), _) => json!({"reason": reason, "level": setup.level}),
            (_, Some(report)) => document(report)["findings"][0].take(),
            (_, None) => match self.compared() {
                Some(compared) => compared.json()?["findings"][0].take(),
                None => json!({"frame": tally.frames, "tick": tally.ticks, "level": setup.level}),
            },
        };
        let mut keys = own.as_object().cloned().unwrap_or_default();
        let movie = json!({
            "file": self.file.as_ref().map(|it| it.display().to_string()),
            "level": setup.level,
            "set": setup.set,
            "inputs": self.inputs.len(),
            "changes": inputs::changes(&self.inputs),
            "typed": self.typed(),
            "command": self.command(hunt, global),
        });
        keys.insert("movie".into(), movie);
        Ok(keys)
    }
}
