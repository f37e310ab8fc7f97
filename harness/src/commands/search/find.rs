//! A way to an outcome, played again from power-on so that what is shown is what a user will get.

use std::path::{Path, PathBuf};

use lockstep_media::movie::{Input, MovieWriter, PollColumns};
use lockstep_replay::{Report, Tally};
use lockstep_search::{Outcome, Start, inputs};
use serde_json::{Map, Value, json};

use super::{Hunt, extent};
use crate::command_line;
use crate::commands::replay::{json::Document, text::Page};
use crate::exit::{Exit, Failure, Result};

use crate::options::Global;

/// Input with more changes than this is too long for a command line.
const MOST_TYPED: usize = 400;

pub struct Find {
    pub outcome: Outcome,
    start: Start,
    inputs: Vec<Input>,
    /// The frame of each.
    frames: Vec<Option<u64>>,
    report: Option<Report>,
    tally: Tally,
    file: Option<PathBuf>,
}

impl Find {
    pub fn confirm(start: Start, inputs: Vec<Input>, outcome: &Outcome) -> Result<Self> {
        let mut run = start.run()?;
        run.playback_mut().log_polls();
        if run.play(&inputs)? != Some(outcome) {
            let cause = "what the search met did not come again from power-on, which is a fault in Lockstep";
            return Err(Failure::new(Exit::Inconclusive, cause));
        }
        let polls = run.playback_mut().take_polls();
        Ok(Self {
            outcome: outcome.clone(),
            frames: polls.iter().map(|it| it.frame).collect(),
            report: run.report(),
            tally: run.playback().tally(),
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
        let recorded = self.start.setup.recorded(&self.start.game);
        let mut writer = MovieWriter::create(path, columns, recorded)?;
        for (place, mut input) in self.inputs.iter().copied().enumerate() {
            input.frame = self.frames.get(place).copied().flatten();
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
        let name = if hunt.until.is_some() {
            "watch"
        } else {
            "replay"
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
        words.splice(1..1, self.file.iter().map(|it| it.display().to_string()));
        for (name, path) in hunt.play.hack.file_options().chain(global.file_options()) {
            words.extend([name.into(), path.display().to_string()]);
        }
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

    pub fn text(&self, hunt: &Hunt, global: &Global) -> String {
        let game = &self.start.game;
        let mut text = match (&self.outcome, self.report.as_ref().zip(game.profile())) {
            (Outcome::Stopped(reason), _) => format!("inconclusive: {reason}"),
            (_, Some((report, profile))) => {
                let page = Page {
                    game,
                    profile,
                    report,
                    tally: self.tally,
                    differences: game.differences(&global.rom_folder()),
                };
                page.findings().to_string().trim_end().into()
            }
            (_, None) => {
                let (condition, tick) = (hunt.until.as_deref().unwrap_or(""), self.tally.ticks);
                format!("reached: {condition}, at tick {tick}")
            }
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
    pub fn json(&self, hunt: &Hunt, global: &Global) -> Map<String, Value> {
        let setup = &self.start.setup;
        let document = |report| json!(Document::new(&self.start.game, report, self.tally));
        let own = match (&self.outcome, &self.report) {
            (Outcome::Stopped(reason), _) => json!({"reason": reason, "level": setup.level}),
            (_, Some(report)) => document(report)["findings"][0].take(),
            (_, None) => {
                json!({"frame": self.tally.frames, "tick": self.tally.ticks, "level": setup.level})
            }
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
        keys
    }
}
