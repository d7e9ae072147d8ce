package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** An argument must not be null. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface NotNullArgument {
    /** The argument's position, from 0. */
    int value();
}
