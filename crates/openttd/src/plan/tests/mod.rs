mod in_save;
mod search;
