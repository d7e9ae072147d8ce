import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner keyboard = new Scanner(System.in);
        final String PASSWORD = "opensesame";

        System.out.print("User: ");
        String user = keyboard.nextLine();
        System.out.print("Password: ");
        String attempt = keyboard.nextLine();

        if (attempt == PASSWORD)
        {
            System.out.println("Welcome, " + user + ".");
        }
        else
        {
            System.out.println("Access denied.");
        }
    }
}
