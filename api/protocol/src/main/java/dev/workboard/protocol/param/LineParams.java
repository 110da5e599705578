package dev.workboard.protocol.param;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.LineComment;
import java.util.List;

/** Reads a reviewer's comments on lines. */
public final class LineParams {
    private static final Param<String> PATH = Params.text("path", 1000, "From the repository's top.");
    private static final Param<Long> LINE =
            Params.whole("line", 0, Integer.MAX_VALUE, "From 1, or 0 for the whole file.");
    private static final Param<LineComment.Side> SIDE =
            Params.choice("side", LineComment.Side.class, "`old` for a removed line. Default: `new`.");
    private static final Param<String> BODY = Params.text("body", LineComment.LONGEST, "");

    public static final Param<List<LineComment>> LINES = Params.objects(
                    "lines", Signature.needing(PATH, LINE, BODY).and(SIDE), "Comments on single lines.")
            .map(given -> {
                if (given.size() > LineComment.MOST) {
                    throw Refusal.invalid("lines", "lines has at most " + LineComment.MOST + " comments.");
                }
                return given.stream()
                        .map(line -> new LineComment(
                                line.require(PATH),
                                line.require(LINE),
                                line.get(SIDE, LineComment.Side.NEW),
                                line.require(BODY)))
                        .toList();
            });

    private LineParams() {}
}
