import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);

        System.out.print("Kind of animal: ");
        String kind = input.nextLine();
        System.out.print("Age in years: ");
        int age = input.nextInt();
        System.out.print("Breed: ");
        String breed = input.nextLine();

        int fee = 20;
        if (age < 1 || age >= 10) {
            fee = 12;
        }
        System.out.println("Registered: " + kind + " (" + breed + "), age " + age);
        System.out.println("Fee: $" + fee);
    }
}
