package edu.rice.cs.cunit.threadCheck;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Its contract is meant to be stricter than that of the method that it overrides. */
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface SuppressSubtypingWarning {}
