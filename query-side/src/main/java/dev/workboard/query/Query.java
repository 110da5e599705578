package dev.workboard.query;

/** A question that one consistent state of the views answers. */
public interface Query<T> {
    T run(Lookup views);
}
