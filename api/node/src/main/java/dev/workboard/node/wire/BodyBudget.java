package dev.workboard.node.wire;

/** Reserves the memory that an HTTP request's body will take once it is parsed, until the request ends. */
public interface BodyBudget {
    /** The request's attribute that holds its budget. */
    String ATTRIBUTE = BodyBudget.class.getName();

    /** Throws {@link dev.workboard.domain.Unavailable} if the memory is not free. */
    void admit(byte[] body);
}
