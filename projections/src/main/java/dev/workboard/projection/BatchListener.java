package dev.workboard.projection;

import dev.workboard.log.Write;

/** Is told of each batch that the projectors have stored, on their thread. */
public interface BatchListener {
    void projected(Progress reached);

    /** Is told of each write as it is projected, before its batch is stored. */
    default void saw(Write write) {}
}
