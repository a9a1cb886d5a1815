mod families;
mod fates;
mod limits;
mod scenes;
mod seams;
mod searches;
mod sources;
