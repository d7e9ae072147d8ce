import java.util.Scanner;

/*
 * Lab 6: mean and population standard deviation
 */
public class Main {
    public static double mean(double[] x) {
        double sum = 0;
        for (int i = 1; i < x.length; i++) {
            sum += x[i];
        }
        return sum / x.length;
    }

    public static double deviation(double[] x) {
        double m = mean(x);
        double squares = 0;
        for (int i = 0; i < x.length; i++) {
            squares += Math.pow(x[i] - m, 2);
        }
        return squares / x.length;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("How many values? ");
        double[] numbers = new double[input.nextInt()];
        System.out.print("Enter them: ");
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = input.nextDouble();
        }
        System.out.printf("The mean is %.2f%n", mean(numbers));
        System.out.printf("The standard deviation is %.3f%n", deviation(numbers));
    }
}
