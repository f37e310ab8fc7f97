//! Following a game from one module to the next. Each has its own addresses, and so its own subject.

use std::sync::Arc;

use lockstep_profile::model::ModelProfile;
use lockstep_profile::{Module, Profile};

use super::recorder::Recorder;
use super::second_cpu::SecondCpu;
use super::subject::{self, Subject};
use super::{Lockstep, with_rules};
use crate::{Error, Game, Result};

impl Lockstep {
    /// The module that is loaded, if it is one that the model follows.
    pub(super) fn followed_module(&self) -> Option<&Module> {
        let module = self.profile.modules.as_ref()?.numbered(self.module?)?;
        // A trace holds nothing of the second CPU's memory, where such a model's content is.
        (module.file.is_some() || module.model.is_some() && self.ear.is_none()).then_some(module)
    }

    /// Whether the marks are those of the code that is loaded.
    pub(super) fn knows_the_code(&self) -> bool {
        self.profile.modules.is_none() || self.followed_module().is_some()
    }

    pub(super) fn follow_loader(&mut self) -> Result<()> {
        if self.playback.module() == self.module {
            return Ok(());
        }
        self.watch_second_cpu(false);
        self.module = self.playback.module();
        self.recorder.abandon();
        for address in self.subject.marks().clone().addresses() {
            self.playback.remove_stop(address);
        }
        let Some(module) = self.followed_module() else {
            return Ok(());
        };
        let model_profile = ModelProfile::in_folder(&self.profile, module.model.as_deref())
            .and_then(|found| found.ok_or("it has no model files".into()))
            .map_err(|cause| in_profile(module, &cause))?;
        let model_profile = with_rules(model_profile, &self.profile, self.options)?;
        let mut subject = subject_in(&self.game, module, &model_profile)?;
        if let Some(ear) = &self.ear {
            subject = ear.listen_to(subject, &self.game, Some(module))?;
        }
        self.report.coverage.add(&self.subject.coverage());
        (self.subject, self.model_profile) = (subject, model_profile);
        let (marks, layout) = (self.subject.marks(), self.subject.layout());
        if layout.space.is_second_cpu() {
            self.watch_second_cpu(true);
        } else {
            self.recorder = Recorder::new(marks.clone(), layout, self.playback.machine_mut());
        }
        Ok(())
    }

    fn watch_second_cpu(&mut self, is_on: bool) {
        self.second = is_on.then(SecondCpu::new);
        if let Some(sega_cd) = self.playback.machine_mut().sega_cd_mut() {
            let (marks, layout) = (self.subject.marks(), self.subject.layout());
            sega_cd.watch(is_on.then(|| SecondCpu::watch(marks, layout)));
        }
    }

    /// The id of the level that the module plays.
    pub(super) fn level_of_module(&self, image: &[u8]) -> Option<String> {
        let number = self
            .model_profile
            .level_number(self.subject.layout(), image);
        level_of(&self.profile, self.followed_module()?, number.unwrap_or(0))
    }

    /// Where the code is not known, neither are its passes, so frames are counted.
    pub(super) fn count_unchecked_frame(&mut self) {
        let Some((modules, number)) = self.profile.modules.as_ref().zip(self.module) else {
            return;
        };
        if self.knows_the_code() || modules.without_play.contains(&number) {
            return;
        }
        let name = match modules.numbered(number) {
            Some(module) => format!("{} (frames)", module.name),
            None => format!("unknown module ${number:02X} (frames)"),
        };
        *self.report.unchecked.entry(name).or_default() += 1;
    }
}

fn in_profile(module: &Module, cause: &str) -> Error {
    Error::BadInput(format!("the profile of {}: {cause}", module.name))
}

pub(super) fn subject_in(
    game: &Game,
    module: &Module,
    model: &Arc<ModelProfile>,
) -> Result<Box<dyn Subject>> {
    let profile = game.profile_for("a module")?;
    let in_profile = |cause: String| in_profile(module, &cause);
    let profile = Arc::new(profile.in_module(module).map_err(in_profile)?);
    subject::for_game(image_of(game, module)?, &profile, model).map_err(in_profile)
}

/// The module's file, at the addresses where it runs.
pub(crate) fn image_of(game: &Game, module: &Module) -> Result<Arc<[u8]>> {
    let modules = game.profile().and_then(|it| it.modules.as_ref());
    let mut image = vec![0; modules.map_or(0, |it| it.base as usize)];
    image.extend(file_of(game, module)?);
    Ok(image.into())
}

/// Empty if the disc lacks it. Such a module never starts.
pub(super) fn file_of(game: &Game, module: &Module) -> Result<Vec<u8>> {
    let file = game.disc().zip(module.file.as_ref());
    let file = file.map(|(disc, name)| disc.file(name)).transpose()?;
    Ok(file.flatten().unwrap_or_default())
}

/// `number` counts among the module's own levels.
pub(super) fn level_of(profile: &Profile, module: &Module, number: u8) -> Option<String> {
    let levels = profile.levels.iter();
    let mut own = levels.filter(|level| level.module.as_ref() == Some(&module.id));
    let own = own.nth(number.into());
    own.map(|level| level.id.clone()).or(module.level.clone())
}
