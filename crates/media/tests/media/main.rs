//! ROMs and movies, built here in each of the forms that people have.

mod atomic;
mod build;
mod frame_movies;
mod labels;
mod patches;
mod poll_movies;
mod roms;
mod typed;
mod written_movies;
