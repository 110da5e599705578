package dev.workboard.domain.redaction;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds what is left of some erased texts in Workboard's own wording, which may quote a text in part, cut it short, or break its lines anew. */
public final class RewordedText {
    /** A run of this many characters, not counting white space, is taken for a quotation. A shorter text is found only whole. */
    private static final int QUOTATION = 24;

    /** Anything shorter would be found by chance. */
    private static final int SHORTEST = 7;

    private final Map<Integer, Set<String>> piecesByLength = new HashMap<>();

    public RewordedText(Collection<String> erased) {
        for (String text : erased) {
            String dense = text.replace(LeakedText.REDACTED, "").replaceAll("\\s+", "");
            int length = Math.min(QUOTATION, dense.length());
            for (int start = 0; length >= SHORTEST && start + length <= dense.length(); start++) {
                piecesByLength
                        .computeIfAbsent(length, any -> new HashSet<>())
                        .add(dense.substring(start, start + length));
            }
        }
    }

    /** Replaces each quotation, and keeps the words around it. */
    public String eraseFrom(String value) {
        int[] places = IntStream.range(0, value.length())
                .filter(at -> " \t\n\u000B\f\r".indexOf(value.charAt(at)) < 0)
                .toArray();
        String dense = value.replaceAll("\\s+", "");
        BitSet quoted = new BitSet();
        piecesByLength.forEach((length, pieces) -> {
            for (int start = 0; start + length <= dense.length(); start++) {
                if (pieces.contains(dense.substring(start, start + length))) {
                    quoted.set(places[start], places[start + length - 1] + 1);
                }
            }
        });
        if (!quoted.isEmpty() && value.startsWith("{\"")) {
            return LeakedText.REDACTED;
        }
        StringBuilder left = new StringBuilder();
        int next = 0;
        for (int start = quoted.nextSetBit(0); start >= 0; start = quoted.nextSetBit(next)) {
            left.append(value, next, start).append(LeakedText.REDACTED);
            next = quoted.nextClearBit(start);
        }
        return left.append(value, next, value.length()).toString();
    }
}
