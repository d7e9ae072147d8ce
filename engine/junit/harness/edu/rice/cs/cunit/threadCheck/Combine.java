package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes an annotation a contract, which combines those that are its elements. */
@Target(ElementType.ANNOTATION_TYPE)
public @interface Combine {
    /** How the parts combine. */
    enum Mode {
        AND,
        OR,
        /** None holds. */
        NOT,
        /** Exactly one holds. */
        XOR,
        /** The last holds if all the others do. */
        IMPLIES
    }

    Mode value() default Mode.AND;

    /** Has no effect: every part that asks for the arguments gets them. */
    boolean arguments() default false;
}
