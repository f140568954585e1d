"""Make the data, train and export the models. Nothing at run time imports this."""
