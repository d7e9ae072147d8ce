package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes an annotation a contract, which holds if a static method gives true. */
@Target(ElementType.ANNOTATION_TYPE)
public @interface PredicateLink {
    /** The method's class. */
    Class<?> value();

    /** It takes the receiver, or null, and then the annotation's elements in the order that they are declared. */
    String method() default "check";

    /** Whether it also takes the call's arguments, as an {@code Object[]} after the receiver. */
    boolean arguments() default false;
}
