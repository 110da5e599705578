package dev.workboard.command.reaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;

/** Records that a durable reaction has handled every event up to a position. */
public record AdvanceProcessor(String processor, long position) implements Command<Long> {
    @Override
    public Long run(Call call) {
        call.processorPositions().advance(processor, position);
        return position;
    }
}
