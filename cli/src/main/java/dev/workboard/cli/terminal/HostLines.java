package dev.workboard.cli.terminal;

import dev.workboard.client.PlainText;
import java.util.ArrayList;
import java.util.List;

/** Tells which hosts a card's isolated processes have asked for. */
public final class HostLines {
    private HostLines() {}

    public static List<String> of(List<String> reached, List<String> refused) {
        List<String> lines = new ArrayList<>();
        if (!reached.isEmpty()) {
            lines.add("Hosts reached: " + names(reached) + ".");
        }
        if (!refused.isEmpty()) {
            lines.add("Hosts refused: " + names(refused) + ". The setting isolation.network allows more.");
        }
        return lines;
    }

    private static String names(List<String> hosts) {
        return PlainText.oneLine(String.join(", ", hosts));
    }
}
