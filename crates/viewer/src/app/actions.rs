//! What keys and clicks do.

use lockstep_replay::{Game, Setup, game_ids};

use super::keys::Action;
use super::study::{self, Study};
use super::{App, Menu};
use crate::overlay;
use crate::timeline::Timeline;

impl App {
    /// `key` is a name as a file of keys has it. A key that is down may be pressed again and again.
    pub fn press(&mut self, key: &str) {
        let is_repeat = !self.held.insert(key.into());
        match self.settings.keys.action(key) {
            Some(action) if !is_repeat || matches!(action, Action::Forward | Action::Back) => {
                self.act(action)
            }
            _ => {}
        }
    }

    pub fn release(&mut self, key: &str) {
        self.has_changed |= self.held.remove(key);
    }

    /// For when the window will not hear of their release.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn click(&mut self, x: i32, y: i32) {
        self.has_changed = true;
        if let Some(&(_, action)) = self.buttons.iter().find(|(area, _)| area.contains(x, y)) {
            self.act(action);
        } else if self.menu.take().is_none() && self.picture_area().contains(x, y) {
            let area = self.picture_area();
            let sight = self.timeline.shot().sight.as_ref();
            let slot = sight
                .and_then(|sight| overlay::object_at(sight, (x - area.x) / 2, (y - area.y) / 2));
            self.is_paused |= slot.is_some();
            self.select(slot);
        }
    }

    /// Moves the list of fields by so many rows.
    pub fn scroll(&mut self, rows: i32) {
        (self.scroll, self.has_changed) = (self.scroll.saturating_add_signed(rows as isize), true);
    }

    fn act(&mut self, action: Action) {
        self.has_changed = true;
        let toggled = |menu| Some(menu).filter(|_| self.menu != Some(menu));
        match action {
            Action::Button(pad) if !self.is_paused => self.tapped.0 |= pad.0,
            Action::Button(_) | Action::Rewind | Action::Hurry => {}
            Action::Pause => (self.is_paused, self.menu) = (!self.is_paused, None),
            Action::Forward => {
                self.is_paused = true;
                self.go_forward(Timeline::step_forward);
            }
            Action::Back => {
                self.is_paused = true;
                self.timeline.step_back();
            }
            Action::TakeOver => {
                self.timeline.take_over();
                self.message = "The pad is yours from here.".into();
            }
            Action::Snapshot => {
                self.snapshot = Some(self.timeline.clone());
                self.message = format!("Took a snapshot at tick {}.", self.timeline.shot().tick);
            }
            Action::Restore => match &self.snapshot {
                Some(snapshot) => {
                    self.timeline = snapshot.clone();
                    self.message = format!(
                        "Back at the snapshot of tick {}.",
                        self.timeline.shot().tick
                    );
                }
                None => self.message = "There is no snapshot yet.".into(),
            },
            Action::Screenshot => {
                let picture =
                    overlay::paint(self.timeline.shot(), false, |shape| self.shows(shape));
                self.save("screenshot", "png", &picture.png());
            }
            Action::Toggle(layer) => {
                self.layers[layer as usize] ^= true;
                self.message = format!("{}: {}", layer.label(), layer.meaning());
            }
            Action::Help => self.menu = toggled(Menu::Help),
            Action::Games => self.menu = toggled(Menu::Games),
            Action::Levels => self.menu = toggled(Menu::Levels),
            Action::Close if self.menu.is_some() => self.menu = None,
            Action::Close => self.select(None),
            Action::Measure | Action::CopyWiki | Action::SavePng | Action::SaveGif => {
                if self.study(action).is_none() {
                    self.message = "First click an object that is on screen.".into();
                }
            }
            Action::OpenGame(place) => {
                let game = Game::open(game_ids()[place].as_ref(), &self.settings.roms, None);
                self.open(game, Setup::default());
            }
            Action::OpenLevel(place) => {
                let mut setup = Setup::default();
                setup.region = self.setup.region;
                setup.level = self
                    .game
                    .profile()
                    .and_then(|it| Some(it.levels.get(place)?.id.clone()));
                self.open(Ok(self.game.clone()), setup);
            }
        }
    }

    pub(super) fn shows(&self, shape: &overlay::Shape) -> bool {
        shape.layer.is_none_or(|layer| self.layers[layer as usize])
    }

    fn study(&mut self, action: Action) -> Option<()> {
        let (slot, layers) = (self.selected?, self.layers);
        let is_on = |layer| layers[layer as usize];
        let name = self.timeline.shot().sight.as_ref()?.name(slot)?;
        self.is_paused = true;
        if action == Action::SavePng {
            self.save(
                &name,
                "png",
                &study::png(self.timeline.shot(), slot, is_on)?,
            );
            return Some(());
        }
        let study = Study::new(&self.timeline, slot)?;
        self.figures = study.figures();
        match action {
            Action::SaveGif => self.save(&name, "gif", &study.gif(self.frame_rate(), is_on)?),
            Action::CopyWiki => {
                self.clipboard = Some(study.wiki_text(&self.title()));
                self.message = "Copied a table of these figures. Paste it into the wiki.".into();
            }
            _ => {
                self.message =
                    "Measured in the game itself, over the ticks that follow this one.".into()
            }
        }
        if study.ends_in_death {
            self.message +=
                " The player's death cuts it short: to watch for longer, go back and stand clear.";
        }
        Some(())
    }
}
