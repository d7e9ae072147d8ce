import java.util.Scanner;

class Account
{
    private double balance;

    public Account(double start)
    {
        double balance = start;
    }

    public void deposit(double amount)
    {
        balance += amount;
    }

    public void withdraw(double amount)
    {
        if (amount >= balance)
        {
            balance -= amount;
        }
        else
        {
            System.out.println("Insufficient funds");
        }
    }

    public double getBalance()
    {
        return balance;
    }
}

public class Main
{
    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.print("Opening balance: ");
        Account acc = new Account(sc.nextDouble());
        System.out.print("Deposit: ");
        acc.deposit(sc.nextDouble());
        System.out.print("Withdraw: ");
        acc.withdraw(sc.nextDouble());
        System.out.printf("Balance: %.2f%n", acc.getBalance());
    }
}
