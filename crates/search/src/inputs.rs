//! A movie as a search holds it: a list with one input for each poll.

use lockstep_media::Movie;
use lockstep_media::movie::{Input, Pace, Pad};
use lockstep_replay::{Error, Event, Game, Playback, Result, Setup};

/// What `setup` gives the game at each poll. A movie that goes by frame is played to find out.
pub fn of(game: &Game, setup: &Setup) -> Result<Vec<Input>> {
    let Some(movie) = &setup.movie else {
        return Ok(Vec::new());
    };
    let playback = Playback::new(game, setup)?;
    let mut polls = movie.inputs()?.collect::<Result<Vec<_>, _>>()?;
    let has_counter = polls.iter().any(|it| it.vblank_counter.is_some());
    let goes_by_poll = setup.level.is_some() || movie.info().pace == Pace::Poll;
    if !goes_by_poll || setup.frames.is_some() {
        polls = polled(playback)?;
    }
    for poll in &mut polls {
        (poll.frame, poll.answers) = Default::default();
        poll.vblank_counter = poll.vblank_counter.filter(|_| has_counter);
    }
    Ok(polls)
}

/// Plays to the end, and gives each poll with its frame and its vertical-blank counter.
pub fn polled(mut playback: Playback) -> Result<Vec<Input>> {
    playback.log_polls();
    loop {
        match playback.run() {
            Ok(Event::End) | Err(Error::Stalled { .. }) => return Ok(playback.take_polls()),
            Ok(_) | Err(Error::LostSync(_)) => {}
            Err(error) => return Err(error),
        }
    }
}

/// No movie is empty, so one of no inputs holds nothing for a poll.
pub fn movie(inputs: &[Input]) -> Result<Movie> {
    let runs = inputs.chunk_by(PartialEq::eq);
    let runs = runs.map(|run| (run[0], run.len() as u64));
    let filler = inputs.is_empty().then_some((Input::default(), 1));
    Ok(Movie::from_runs(Pace::Poll, runs.chain(filler))?)
}

/// The stretches in which the same buttons are held.
pub fn holds(inputs: &[Input]) -> impl Iterator<Item = &[Input]> {
    inputs.chunk_by(|a, b| (a.pads, a.switch) == (b.pads, b.switch))
}

/// How often the buttons change, from none being held before the first poll.
pub fn changes(inputs: &[Input]) -> usize {
    let is_idle = |it: &&Input| it.pads == [Pad::NONE; 2] && it.switch.is_none();
    holds(inputs).count() - inputs.first().filter(is_idle).iter().count()
}

/// As `--input` takes them, which has no place for the vertical-blank counter.
pub fn typed(inputs: &[Input]) -> Option<String> {
    let step = |hold: &[Input]| format!("{}*{}", hold[0].typed(), hold.len());
    let steps: Vec<_> = holds(inputs).map(step).collect();
    let has_counter = inputs.iter().any(|it| it.vblank_counter.is_some());
    (!has_counter).then(|| steps.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_input_comes_back_as_it_was() {
        let text = "none*3 right*60 right+jump*10 up+a+p2.left*2 start+reset*1";
        let movie = Movie::typed(text).unwrap();
        let inputs: Vec<_> = movie.inputs().unwrap().map(Result::unwrap).collect();
        assert_eq!(typed(&inputs).as_deref(), Some(text));
        assert_eq!((changes(&inputs), changes(&inputs[3..])), (4, 4));
    }
}
