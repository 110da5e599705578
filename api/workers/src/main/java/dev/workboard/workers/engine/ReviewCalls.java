package dev.workboard.workers.engine;

import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Picks a model's verdict out of its tool calls. The server only says whether such a call is valid, since any program that the reviewer
 * runs could make it too. It counts once the agent's own output shows that the model made it and that it succeeded.
 */
final class ReviewCalls {
    private static final String APPROVE = "workboard_approve";
    private static final String REQUEST_CHANGES = "workboard_request_changes";

    private final RunReport report;
    private final Map<String, Review> unanswered = new HashMap<>();

    ReviewCalls(RunReport report) {
        this.report = report;
    }

    /** Takes in a call of one of Workboard's tools. */
    void called(String callId, String tool, JsonNode arguments) {
        if (tool.equals(APPROVE) || tool.equals(REQUEST_CHANGES)) {
            unanswered.put(callId, Review.of(tool.equals(APPROVE), arguments));
        }
    }

    void answered(String callId, boolean succeeded) {
        Review review = unanswered.remove(callId);
        if (review != null && succeeded) {
            report.reviewed(review);
        }
    }
}
