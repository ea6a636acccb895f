mod levels;
mod modes;
mod rules;
