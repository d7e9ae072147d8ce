package edu.rice.cs.cunit.threadCheck.predicates;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** The thread must not hold the monitor of {@code this}. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface NotSynchronizedThis {}
