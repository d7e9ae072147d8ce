package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The thread must not hold the monitor of an argument. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface NotSynchronizedArgument {
    /** The argument's position, from 0. */
    int value();
}
