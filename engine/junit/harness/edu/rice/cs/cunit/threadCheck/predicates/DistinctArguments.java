package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Two arguments must be different objects. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface DistinctArguments {
    /** Their positions, from 0. */
    int[] value();
}
