import java.util.Scanner;

public class Main {
    // homework counts 30%, the midterm 30% and the final 40%
    public static double courseMark(double homework, double midterm, double finalExam) {
        return homework * 0.3 + midterm * 0.3 + finalExam * 0.4;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Homework: ");
        double hw = input.nextDouble();
        System.out.print("Midterm: ");
        double mid = input.nextDouble();
        System.out.print("Final: ");
        double fin = input.nextDouble();

        double mark = courseMark(hw, mid, fin);
        System.out.printf("Course mark: %.1f%n", mark);
    }
}
