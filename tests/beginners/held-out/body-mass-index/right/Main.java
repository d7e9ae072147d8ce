import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Weight in kg: ");
        double weight = input.nextDouble();
        System.out.print("Height in m: ");
        double height = input.nextDouble();

        double bmi = weight / (height * height);
        System.out.printf("BMI: %.1f%n", bmi);

        if (bmi < 18.5)
            System.out.println("Underweight");
        else if (bmi < 25)
            System.out.println("Normal");
        else
            System.out.println("Overweight");
    }
}
