package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The thread must hold the monitor of an argument. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface OnlySynchronizedArgument {
    /** The argument's position, from 0. */
    int value();
}
