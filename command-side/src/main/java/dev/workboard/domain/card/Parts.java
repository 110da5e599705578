package dev.workboard.domain.card;

/**
 * What the parts of a whole come to. A part that was archived unfinished does not count, but its usage does.
 *
 * @param usage that of the parts, and of their parts
 */
public record Parts(int total, int done, Usage usage) {
    public static final Parts NONE = new Parts(0, 0, Usage.NONE);

    /** Returns what this card adds to its whole. */
    public static Parts shareOf(Card part) {
        boolean done = part.status() == Status.DONE;
        return new Parts(
                done || !part.archived() ? 1 : 0,
                done ? 1 : 0,
                part.runs().usage().plus(part.parts().usage));
    }

    public int open() {
        return total - done;
    }

    public Parts plus(Parts more) {
        return new Parts(total + more.total, done + more.done, usage.plus(more.usage));
    }

    public Parts minus(Parts less) {
        return new Parts(total - less.total, done - less.done, usage.minus(less.usage));
    }
}
