package dev.workboard.projection;

import dev.workboard.log.Write;
import java.util.List;

/** Is told of each batch that the projectors have stored, on their thread. */
public interface BatchListener {
    void projected(Progress reached, List<Write> writes);
}
