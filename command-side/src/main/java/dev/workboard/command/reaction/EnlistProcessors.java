package dev.workboard.command.reaction;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.table.ProcessorPositionTable;
import java.util.List;

/** Starts durable reactions at the log's head, unless they have a position, and forgets those that are gone. */
public record EnlistProcessors(List<String> present, List<String> gone) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        ProcessorPositionTable positions = call.processorPositions();
        present.stream()
                .filter(name -> positions.find(name).isEmpty())
                .forEach(name -> positions.advance(name, call.log().head().position()));
        gone.forEach(positions::forget);
        return true;
    }
}
