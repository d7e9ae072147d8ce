import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner console = new Scanner(System.in);
        System.out.print("What is your name? ");
        String name = console.nextLine();
        System.out.println("Hello, " + name + "!");
        System.out.println("Your name has " + name.length() + " characters.");
    }
}
