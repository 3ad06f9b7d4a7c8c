//! An editable copy of a built-in topic.
