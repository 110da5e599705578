package dev.workboard.api.dispatch;

import dev.workboard.domain.card.Card;

/** What a worker is told. */
final class Prompt {
    private Prompt() {}

    static String of(Card card, String token, String workerContext) {
        return """
                Work on this Workboard card: %s

                Card id: %s
                Claim owner: %s
                Claim token: %s

                The card is already claimed for you. Pass its id and the claim token to these tools:

                - workboard_heartbeat: call it every few minutes. If it is refused, stop: the card is no longer yours.
                - workboard_complete: call it when the work is done, with a summary and proof. If workboard_proof gave you a proofId, pass that with the proof's final status.
                - workboard_block: call it instead if you cannot finish, and say what is in the way.

                If you have no such tools, POST {"tool": "<name>", "args": {...}} to $WORKBOARD_URL/tools/invoke with the header "Authorization: Bearer $WORKBOARD_TOKEN".
                If you stop without completing or blocking the card, it goes to a person for review.

                %s""".formatted(card.title(), card.id(), card.owner(), token, workerContext);
    }
}
